import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { noEngine, testenv } from "../support/cli.js";
import { kept } from "../support/kept.js";
import { commit, folder, manifest, unique, write } from "../support/repo.js";
import { remains, written } from "../support/traces.js";

const options = { env: noEngine };
const serving = (text) =>
  `require("http").createServer((_, to) => to.end("${text}")).listen(process.env.PORT, "127.0.0.1")`;

function watching(dir, ...flags) {
  const child = testenv(dir, ["test", "--watch", "--json", ...flags], options);
  onTestFinished(() => void child.kill());
  const seen = { stdout: "", stderr: "", runs: 0 };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (chunk) => Object.assign(seen, { [name]: seen[name] + chunk }));
  const verdicts = () =>
    seen.stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line).verdict);
  let rests = 0;
  /** Resolves to the verdicts since it last waited for changes, once it does so again. */
  const rested = async () => {
    rests++;
    await expect.poll(() => seen.stderr.split("Watching for changes").length - 1, { timeout: 60_000 }).toBe(rests);
    const all = verdicts();
    const news = all.slice(seen.runs);
    seen.runs = all.length;
    return news;
  };
  return { child, seen, rested };
}

test("--watch runs on each save, outlasts broken ones, and leaves the stack that it found", async () => {
  const actions = [
    { name: "api", invoke: { http: "api/" }, expect: { equals: "ok" } },
    {
      name: "slow",
      invoke: {
        run: "date +%N > out.txt; ! rm $TMPDIR/hold || { echo yes > held.log; until rm $TMPDIR/go; do sleep 0.05; done; }",
      },
    },
  ];
  const files = manifest({ phases: { launch: { processes: { api: { run: "node app.cjs" } } }, test: { actions } } });
  const { dir, get } = await kept({ ...files, "app.cjs": serving("ok") }, options);
  const signal = (name) => testenv(dir, ["exec", "api", "sh", "-c", `touch $TMPDIR/${name}`], options);
  const save = (text) => {
    write(dir, { "app.cjs.tmp": text });
    renameSync(join(dir, "app.cjs.tmp"), join(dir, "app.cjs"));
  };
  const { child, seen, rested } = watching(dir);
  expect(await rested()).toEqual(["pass"]);
  save(serving("broken"));
  expect(await rested()).toEqual(["fail"]);

  write(dir, { ".testenv/manifest.yaml": "phases: [" });
  expect([await rested(), seen.stderr]).toEqual([[], expect.stringContaining("manifest.yaml:")]);
  write(dir, files);
  expect(await rested()).toEqual(["fail"]);

  // As a development server does, it stays up and waits for a fix.
  save('console.error(new SyntaxError("oops")); setInterval(() => {}, 1000)');
  await expect.poll(() => seen.stderr).toMatch(/api is not ready.*SyntaxError: oops/s);
  await signal("hold");
  save(serving("ok"));
  await written(dir, "held.log");
  save(serving("saved during the run"));
  await signal("go");
  expect(await rested(), seen.stderr).toEqual(["pass", "fail"]);

  child.kill("SIGINT");
  expect([(await child).exitCode, await get("api", "/")]).toEqual([130, "saved during the run"]);
});

test("--watch comes to rest though the tests write code, and takes down a stack that it started", async () => {
  const dir = folder();
  commit(dir, manifest({ phases: { launch: { processes: { idle: { run: "sleep 1000" } } } } }));
  const slot = unique("watched");
  onTestFinished(() => testenv(dir, ["sweep", slot, "--yes"], options));
  const { child, seen, rested } = watching(dir, "--slot", slot, "--", "sh", "-c", "date +%N > generated.js");
  expect([await rested(), seen.stderr]).toEqual([
    ["pass", "pass"],
    expect.stringContaining("seem to write ./generated.js"),
  ]);
  write(dir, { "new/folder/file.js": "" });
  expect(await rested()).toEqual(["pass"]);
  child.kill("SIGINT");
  expect((await child).exitCode).toBe(130);
  // On a busy machine the watchdog may have to finish.
  await expect.poll(() => remains(slot)).toEqual([]);
});
