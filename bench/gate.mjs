// The gate's two figures: how often it decides rightly, and what judging a large corpus costs.
// Usage: node bench/gate.mjs [PULL_REQUESTS]
import { judgeAtScale } from "./gate/scale.mjs";
import { simulate } from "./gate/simulation.mjs";

/** Prints both tables, and resolves to whether every target was met. */
export async function benchGate(pullRequests = 10_000) {
  const rates = await simulate({ pullRequests, seed: 1 });
  console.log(`\n${pullRequests} pull requests, each once clean, once with a regression and once with a new race`);
  console.table(
    rates.map(({ policy, cleanBlocked, regressionsBlocked, racesBlocked, stacks, testRuns }) => ({
      policy,
      "clean blocked": percent(cleanBlocked),
      "regressions blocked": percent(regressionsBlocked),
      "races blocked, once seen": percent(racesBlocked),
      "test runs: clean / regression / race": Object.values(testRuns).map(Math.round).join(" / "),
      stacks: Object.values(stacks)
        .map((mean) => mean.toFixed(1))
        .join(" / "),
    })),
  );
  const costs = await judgeAtScale({ tests: 10_000, runs: 100 });
  console.log("\n`testenv gate --result`: 10,000 tests against 100 stored runs, median of 5");
  console.table(
    costs.map(({ corpus, corpusMb, seconds, cpuSeconds, peakMb }) => ({
      corpus,
      "on disk, MB": Math.round(corpusMb),
      seconds: seconds.toFixed(2),
      "CPU seconds": cpuSeconds.toFixed(2),
      "peak MB": Math.round(peakMb),
    })),
  );
  const [gate] = rates;
  const met =
    gate.cleanBlocked <= 0.001 &&
    gate.regressionsBlocked === 1 &&
    gate.racesBlocked >= 0.95 &&
    costs.every(({ seconds, peakMb }) => seconds < 3 && peakMb < 500);
  console.log(met ? "The gate's targets are met." : "A target of the gate is MISSED.");
  return met;
}

const percent = (share) => `${(share * 100).toFixed(2)}%`;

if (process.argv[1] === import.meta.filename)
  process.exitCode = (await benchGate(Number(process.argv[2]) || undefined)) ? 0 : 1;
