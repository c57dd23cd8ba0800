// Runs `init` and `validate` on a copy of each stack in a corpus: node scripts/init-corpus.mjs CORPUS [DIST]
// CORPUS has a folder for each stack, and a SOURCES.tsv with the columns name, compose_args and env_vars.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const [corpus, dist = join(import.meta.dirname, "../dist")] = process.argv.slice(2);
const [columns, ...rows] = readFileSync(join(corpus, "SOURCES.tsv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const scratch = mkdtempSync(join(tmpdir(), "init-corpus-"));
let failed = 0;

for (const row of rows) {
  const [[name], flags, variables] = ["name", "compose_args", "env_vars"].map((column) =>
    row[columns.indexOf(column)].split(" ").filter((word) => word !== "-"),
  );
  const cwd = join(scratch, name);
  cpSync(join(corpus, name), cwd, { recursive: true });
  const env = { ...process.env, ...Object.fromEntries(variables.map((pair) => pair.split("="))) };
  const testenv = (...args) =>
    spawnSync(process.execPath, [resolve(dist, "index.js"), ...args], { cwd, env, encoding: "utf8" });
  const init = testenv("init", ...flags.map((word) => (word === "-f" ? "--compose" : word)));
  const validate = testenv("validate");
  const good = init.status === 0 && validate.status === 0 && validate.stderr === "";
  if (!good) failed++;
  console.log(`## ${name}: ${good ? "valid" : "FAILED"}\n${init.stdout}${init.stderr}${validate.stderr}`);
  if (good) console.log(readFileSync(join(cwd, ".testenv/manifest.yaml"), "utf8"));
}

rmSync(scratch, { recursive: true });
console.log(`${rows.length - failed} of ${rows.length} stacks got a valid manifest with no warning`);
process.exitCode = failed > 0 || rows.length === 0 ? 1 : 0;
