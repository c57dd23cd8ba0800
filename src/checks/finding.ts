import { firstFew } from "../result/excerpt.js";
import type { Finding } from "../result/schema.js";

const MOST_LISTED = 10;

export const pass = (detail: string): Finding => ({ status: "pass", detail });
export const fail = (detail: string): Finding => ({ status: "fail", detail });
export const skip = (detail: string): Finding => ({ status: "skip", detail });
/** The check could not look. */
export const couldNotTell = (detail: string): Finding => ({ status: "error", detail });

export function listed(items: readonly (string | number)[], separator = ", "): string {
  return firstFew(items, MOST_LISTED, separator);
}

export function size(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return power === 0 ? `${bytes} B` : `${(bytes / 1000 ** power).toFixed(1)} ${" kMGT"[power]}B`;
}
