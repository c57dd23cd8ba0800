import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { commitOf, resultOf, seeded } from "./results.mjs";

const CLI = join(process.env.TESTENV_DIST ?? resolve(import.meta.dirname, "../../dist"), "index.js");
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';
const SAMPLES = 5;

/** The wall time and peak memory of the whole process, on a corpus of each kind. */
export function judgeAtScale({ tests, runs }) {
  return [
    { corpus: "as the gate stores it: events and history in each", ...measure({ tests, runs, stored: true }) },
    { corpus: "no history carried: all 100 are read", ...measure({ tests, runs, stored: false }) },
  ];
}

function measure({ tests, runs, stored }) {
  const folder = mkdtempSync(join(tmpdir(), "testenv-bench-"));
  try {
    const random = seeded(1);
    const write = (file, result) => {
      const text = JSON.stringify(result, undefined, 2);
      writeFileSync(join(folder, file), text);
      return text.length;
    };
    mkdirSync(join(folder, "corpus"));
    let bytes = 0;
    for (let run = 1; run <= runs; run++) bytes += write(`corpus/${run}.json`, bigResult(run, tests, stored, random));
    const candidate = bigResult(runs + 1, tests, stored, random);
    Object.assign(candidate.actions[7], { status: "fail", signature: "broken" });
    write("candidate.json", { ...candidate, verdict: "fail", history: undefined });

    const samples = Array.from({ length: SAMPLES }, () => judge(folder, { tests, runs }));
    const median = (key) => samples.map((sample) => sample[key]).sort((a, b) => a - b)[Math.floor(SAMPLES / 2)];
    return {
      corpusMb: bytes / 1e6,
      seconds: median("seconds"),
      cpuSeconds: median("cpuSeconds"),
      peakMb: median("peakMb"),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function judge(cwd, { tests, runs }) {
  const args = ["gate", "--json", "--result", "candidate.json", "--corpus", "corpus", "--base", commitOf(runs)];
  const start = performance.now();
  const exit = spawnSync(process.execPath, ["--import", REPORT_USAGE, CLI, ...args], { cwd, maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  const judged = exit.status === 1 ? JSON.parse(exit.stdout).tests : [];
  if (judged.length !== tests || judged[0].class !== "regression" || judged[0].outcomes.length !== runs) {
    throw new Error(`the gate did not find the regression, with its history:\n${exit.stderr}`);
  }
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(String(exit.stderr).trim().split("\n").at(-1));
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMb: (maxRSS * 1024) / 1e6 };
}

function bigResult(run, tests, stored, random) {
  const actions = Array.from({ length: tests }, (_, index) => ({
    name: `orders: case number ${index}`,
    status: "pass",
    durationMs: Math.round(20 + 10 * random()),
    definition: index.toString(16).padStart(16, "d"),
  }));
  const result = resultOf(run, actions);
  if (!stored) return result;
  const event = (type, action) => ({
    ts: result.endedAt,
    severity: "info",
    phase: "test",
    type,
    message: action,
    action,
  });
  return {
    ...result,
    events: actions.flatMap(({ name }) => [event("action.start", name), event("action.end", name)]),
    history: Object.fromEntries(actions.map(({ name }) => [name, { outcomes: "p".repeat(run), typicalMs: 25 }])),
  };
}
