import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { testenv } from "../support/cli.js";
import { folder, git, root } from "../support/repo.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const ours = readdirSync(join(root, ".github/workflows")).map((name) => [name, read(`.github/workflows/${name}`)]);

test("our workflows, those that the manual shows and the one that init writes are clean", async () => {
  const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)];
  const shown = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) => {
      const blocks = [...read(page).matchAll(/^```ya?ml\n(.*?)^```/gms)].map(([, block]) => asWorkflow(block));
      return blocks.flatMap((block, index) => (block ? [[`${page.replace("/", "-")}-${index}.yml`, block]] : []));
    });
  expect(shown.length, "the manual shows no workflow").toBeGreaterThan(0);
  const started = folder({}, { from: "fixtures/pair" });
  git(started, "init", "-q");
  await testenv(started, ["init"], { reject: true });
  const written = ["init.yml", readFileSync(join(started, ".github/workflows/testenv.yml"), "utf8")];
  const example = ["example.yml", read("examples/django/.github/workflows/testenv.yml")];
  expect(await lint([...ours, ...shown, written, example])).toMatchObject({ all: "", exitCode: 0 });
});

test("an input that the Action or the reusable workflow lacks is caught", async () => {
  const step = asWorkflow("- uses: horus/testenv@v1\n  with: { coment: true }\n");
  const call = asWorkflow(
    "jobs:\n  a:\n    uses: horus/testenv/.github/workflows/gate.yml@v1\n    with: { shard: 2 }\n",
  );
  const { all } = await lint([...ours, ["step.yml", step], ["call.yml", call]]);
  expect(all).toMatch(/input "shard" is not defined.*input "coment" is not defined/s);
});

/** The manual also shows jobs, or steps, by themselves. */
function asWorkflow(block) {
  if (/^jobs:/m.test(block)) return /^on:/m.test(block) ? block : `on: push\n${block}`;
  if (!/^- uses:/m.test(block)) return undefined;
  return `on: push\njobs:\n  shown:\n    runs-on: ubuntu-latest\n    steps:\n${block.replace(/^(?=.)/gm, "      ")}`;
}

/** actionlint checks inputs only against what is local, so that is where the published names are pointed. */
function lint(workflows) {
  const local = workflows.map(([name, text]) => [
    `.github/workflows/${name}`,
    text.replace(/horus\/testenv\/?(\S*)@v1/g, "./$1"),
  ]);
  const dir = folder({ ...Object.fromEntries(local), "action.yml": read("action.yml"), "dist/index.js": "" });
  git(dir, "init", "-q");
  return execa("actionlint", ["-no-color"], { cwd: dir, reject: false, all: true });
}
