import type { RunResult } from "../../result/schema.js";

/** What an earlier run's actions took, in milliseconds: for one that was split, in each shard. */
export type Times = ReadonlyMap<string, number | number[]>;

export function timesOf({ actions }: RunResult): Times {
  const times = new Map<string, number | number[]>();
  for (const action of actions.filter(({ status }) => status !== "skip")) {
    // The last attempt may have run only a few cases.
    times.set(action.name, action.shardMs ?? (action.attempts?.[0] ?? action).durationMs);
    for (const { file, durationMs } of action.tests ?? []) {
      const key = file && fileKey(action.name, file);
      if (key) times.set(key, Number(times.get(key) ?? 0) + durationMs);
    }
  }
  return times;
}

/** Under which `Times` has what the cases of one file took. */
export function fileKey(action: string, file: string): string {
  return `${action}\n${file}`;
}

/**
 * One shard's actions, in the order given. The longest goes first, each to the shard with the least to do; with no
 * times, that deals them in turn. An action that is split is in every shard.
 */
export function deal<Action extends { name: string; split?: unknown }>(
  actions: Action[],
  { index, total }: { index: number; total: number },
  times: Times = new Map(),
): Action[] {
  const loads = new Array<number>(total).fill(0);
  for (const { name } of actions.filter(({ split }) => split)) {
    const parts = times.get(name);
    if (Array.isArray(parts) && parts.length === total)
      for (const [at, ms] of parts.entries()) loads[at] = (loads[at] ?? 0) + ms;
  }
  const whole = actions.filter(({ split }) => !split);
  const timeOf = ({ name }: Action): number | undefined => {
    const time = times.get(name);
    return Array.isArray(time) ? time.reduce((sum, ms) => sum + ms, 0) : time;
  };
  const known = whole.flatMap((action) => timeOf(action) ?? []).sort((a, b) => a - b);
  const usual = known[Math.floor(known.length / 2)] ?? 1;
  const weighed = whole.map((action) => ({ action, ms: Math.max(1, timeOf(action) ?? usual) }));
  const own = new Set<Action>();
  for (const { action, ms } of weighed.sort((a, b) => b.ms - a.ms)) {
    const least = loads.reduce((best, load, at) => (load < (loads[best] ?? 0) ? at : best), 0);
    loads[least] = (loads[least] ?? 0) + ms;
    if (least === index - 1) own.add(action);
  }
  return actions.filter((action) => action.split || own.has(action));
}
