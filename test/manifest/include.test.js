import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { loadManifest, manifestFromSources } from "../../src/manifest/load.js";
import { testenv } from "../support/cli.js";
import { suiteWith } from "./support.js";

const action = (name, more = "") => `- { name: ${name}, invoke: { run: "true" }${more} }\n`;

test("included actions follow the manifest's own, by glob and then by path, each file once", () => {
  const { names, problems, loaded } = suiteWith(
    `include: [api/z.yaml, "api/**/*.yaml", "!api/drafts/*", ./.testenv/*.yaml]\nactions:\n${action("own")}`,
    {
      "api/z.yaml": action("z"),
      "api/b/c.yaml": `\uFEFFx-note: 1\r\nactions:\r\n${action("c")}`,
      "api/a.yaml": '- { name: a, each: api/rows.yaml, invoke: { run: "echo {row.n}" } }',
      "api/rows.yaml": "- { n: 1 }",
      "api/drafts/d.yaml": "nonsense",
    },
  );
  expect([names, problems]).toEqual([["own", "z", "a > n=1", "c"], []]);
  expect([0, 1, 2, 3].map((index) => loaded.locate(["phases", "test", "actions", index]))).toMatchObject([
    { file: ".testenv/manifest.yaml", line: 7 },
    { file: "api/z.yaml", line: 1 },
    { file: "api/rows.yaml", line: 1 },
    { file: "api/b/c.yaml", line: 3 },
  ]);
});

test("every file's problems are shown at its own lines", async () => {
  const { dir, problems, errors } = suiteWith(`include: api/*.yaml\nactions:\n${action("one")}`, {
    "api/a.yaml": `header: {}\nactions:\n${action("one")}${action("two", ", timout: 1")}`,
    "api/b.yaml": "actions:\n\t- name: b",
    "api/c.yaml": "# nothing yet",
  });
  expect(problems).toEqual([
    'api/a.yaml:1 unknown key "header"; did you mean "headers"?',
    'api/a.yaml:3 an earlier action is also named "one"; the gate tells tests apart by name',
    'api/a.yaml:4 unknown key "timout"; did you mean "timeout"?',
    expect.stringMatching(/^api\/b.yaml:2 not valid YAML.*indent with spaces/),
    expect.stringMatching(/^api\/c.yaml:1 an included file needs `actions`/),
  ]);
  expect(errors[2].path).toBe("actions.1.timout");
  const quoted = /a\.yaml:4:\d+\n {3}4 \| - \{ name: two/;
  expect(() => loadManifest(dir)).toThrow(quoted);
  expect(await testenv(dir, ["validate"])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(quoted) });
});

test.each([
  ["[api/*.yaml, apj/*.yaml]", /^:5 matches no file; paths start at the folder that holds .testenv$/],
  ["more/*.yaml", /did you mean .testenv\/more\/\*.yaml\?$/],
  ["api", /did you mean api\/\*.yaml\?$/],
  [".testenv/*.yaml", /^:5 matches no file of actions$/],
  ["/etc/*.yaml", /^:5 must be a relative path/],
  ["[]", /^:5 must not be empty$/],
])("include: %s is an error", (globs, problem) => {
  const files = { "api/a.yaml": action("a"), ".testenv/more/b.yaml": action("b") };
  expect(suiteWith(`include: ${globs}`, files).problems).toEqual([expect.stringMatching(problem)]);
});

test("a manifest is read again from its sources alone", () => {
  const { dir, loaded } = suiteWith("include: [.testenv/api/*.yaml]", {
    ".testenv/api/a.yaml": '- { name: a, each: rows.csv, invoke: { run: "echo {row.n}" } }',
    "rows.csv": "n\n1\n2\n",
  });
  rmSync(dir, { recursive: true });
  expect([...loaded.sources.keys()]).toEqual([".testenv/manifest.yaml", ".testenv/api/a.yaml", "rows.csv"]);
  expect(manifestFromSources(loaded.sources, loaded).manifest).toEqual(loaded.manifest);
});
