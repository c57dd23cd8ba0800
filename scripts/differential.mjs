// Drives real pytest, vitest, jest, mocha and node:test through a table of changes, and checks each decision of the gate.
// Usage: node scripts/differential.mjs [PATTERN] [--jobs N] [--verbose]
// PATTERN chooses rows by their titles. It tests dist/, or TESTENV_DIST, and needs pytest and `npm ci --prefix test/tools`.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { play, ROWS } from "./differential/trial.mjs";

const options = { jobs: { type: "string" }, verbose: { type: "boolean" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const rows = ROWS.filter(({ title }) => new RegExp(positionals[0] ?? "").test(title));
const cli = resolve(process.env.TESTENV_DIST ?? join(import.meta.dirname, "../dist"), "index.js");
const scratch = mkdtempSync(join(tmpdir(), "testenv-differential-"));

let wrong = 0;
const queue = rows.values();
async function work() {
  for (const row of queue) {
    const { decision, said, cases, folder } = await play(row, { scratch, cli });
    const right = decision === row.change.wanted;
    console.log(`${right ? "right" : "WRONG"} ${decision.padEnd(5)} ${String(cases).padStart(3)} cases  ${row.title}`);
    // The decision is the last paragraph.
    if (!right || values.verbose) console.log(said.trim().split("\n\n").at(-1).replace(/^/gm, "      "));
    if (right) rmSync(folder, { recursive: true });
    else wrong++;
  }
}
await Promise.all(Array.from({ length: Number(values.jobs ?? availableParallelism()) }, work));

console.log(`${rows.length} rows, ${wrong} wrong${wrong > 0 ? `; their repositories are in ${scratch}` : ""}`);
if (wrong === 0) rmSync(scratch, { recursive: true });
process.exitCode = wrong > 0 || rows.length === 0 ? 1 : 0;
