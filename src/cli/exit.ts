import type { RunResult } from "../result/schema.js";

export const EXIT = { pass: 0, fail: 1, usage: 2, error: 3, interrupted: 130 } as const;

export const DECISION_EXIT = { pass: EXIT.pass, block: EXIT.fail, error: EXIT.error } as const;

export function exitCodeOf({ verdict, interrupted, runClass, shard, actions, phases }: RunResult): number {
  if (interrupted) return EXIT.interrupted;
  // More shards than actions is no fault, and the job that merges them sees whether anything ran.
  if (verdict === "skip") return shard !== undefined && actions.length === 0 ? EXIT.pass : EXIT.error;
  if (runClass !== "red") return EXIT[verdict];

  const checks = phases.flatMap(({ assertions, isolationChecks }) => [...assertions, ...isolationChecks]);
  const stopped = phases.filter(({ error }) => error !== undefined);
  const others = [...checks, ...stopped].map(({ status }) => status);
  if (others.includes("fail")) return EXIT.fail;
  if (others.includes("error") || actions.some(({ status }) => status === "error")) return EXIT.error;
  return actions.some(({ status }) => status === "fail") ? EXIT.pass : EXIT.fail;
}
