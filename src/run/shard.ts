import type { RunOptions } from "./options.js";

/** `I/N`, with I from 1 to N. */
export function parseShard(text: string): RunOptions["shard"] {
  const [, index = 0, total = 0] = (/^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? []).map(Number);
  return index < 1 || index > total ? undefined : { index, total };
}
