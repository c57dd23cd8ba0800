import { join } from "node:path";
import { expect, test } from "vitest";
import { loadManifest } from "../../src/manifest/load.js";
import { testenv, testenvJson } from "../support/cli.js";
import { folder } from "../support/repo.js";
import { textWith } from "./support.js";

const good = textWith("- name: a\n  invoke: { run: x }");

test("the manifest is found upward, in a named folder, or as a file, and src holds .testenv", () => {
  const dir = folder({ ".testenv/manifest.yml": good, ".testenv/more/e2e.yaml": good, "a/b/c.yaml": good });
  const found = (given, options) => {
    const { file, src } = loadManifest(given, { cwd: join(dir, "a/b"), ...options });
    return [file, src].map((path) => path.replace(dir, "."));
  };
  for (const given of [undefined, dir, "../../.testenv"])
    expect(found(given)).toEqual(["./.testenv/manifest.yml", "."]);
  expect(found("../../.testenv/more/e2e.yaml")).toEqual(["./.testenv/more/e2e.yaml", "."]);
  expect(found("c.yaml")).toEqual(["./a/b/c.yaml", "./a/b"]);
  expect(found("c.yaml", { src: ".." })).toEqual(["./a/b/c.yaml", "./a"]);
  expect(() => found(".")).toThrow("there is no .testenv/manifest.yaml in");
});

test("a path is located at its value, or at its nearest written parent", () => {
  const { locate } = loadManifest(folder({ ".testenv/manifest.yaml": good }));
  const action = ["phases", "test", "actions", 0];
  expect(locate([...action, "invoke", "run"])).toEqual({ file: ".testenv/manifest.yaml", line: 7, column: 24 });
  expect(locate([...action, "expect", "status"])).toMatchObject({ line: 6, column: 9 });
});

test.each([
  [{ ".testenv/manifest.yaml": good, ".testenv/manifest.yml": good }, "and manifest.yml exist"],
  [{ ".testenv/manifest.yaml": Buffer.from(`\uFEFF${good}`, "utf16le") }, "it is not UTF-8 text; save it as UTF-8"],
  [{ ".testenv/manifest.yaml": Buffer.alloc(5 * 2 ** 20) }, "over the limit of 4 MiB"],
  [{ ".testenv/manifest.yaml/x": "" }, "is not a regular file"],
])("a file that cannot be read says why: %#", (files, message) => {
  expect(() => loadManifest(folder(files))).toThrow(message);
});

test("validate reports on every manifest given, with warnings apart", async () => {
  const dir = folder({ "a/.testenv/manifest.yaml": `${good}params: { x: 1 }\n`, "b.yaml": `${good}repos: 1\n` });
  const { exitCode, json } = await testenvJson(dir, ["validate", "a", "b.yaml", "c.yaml"]);
  expect(exitCode).toBe(2);
  expect(json).toEqual({
    valid: false,
    errors: [
      {
        path: "repos",
        message: 'unknown key "repos"; did you mean "repo"?',
        code: "unknown_key",
        file: "b.yaml",
        line: 8,
        column: 1,
      },
      {
        path: "",
        message: "there is no file or folder c.yaml",
        code: "missing",
        file: "c.yaml",
        line: 1,
        column: 1,
      },
    ],
    warnings: [expect.objectContaining({ code: "unused", file: "a/.testenv/manifest.yaml", line: 8, column: 14 })],
  });
  expect(await testenv(join(dir, "a"), ["validate"], { env: { LOG_STREAM: "stdout" } })).toMatchObject({
    exitCode: 0,
    stdout: ".testenv/manifest.yaml is valid: 1 warning",
    stderr: expect.stringContaining("warning: params.x: nothing uses this parameter"),
  });
});
