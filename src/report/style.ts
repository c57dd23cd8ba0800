import { stripVTControlCharacters } from "node:util";

const CODES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39] } as const;

export type Palette = Record<keyof typeof CODES, (text: string) => string>;

const [COLORED, UNCOLORED] = [true, false].map((color) =>
  Object.fromEntries(
    Object.entries(CODES).map(([name, [on, off]]) => [
      name,
      (text: string) => (color ? `\u001b[${on}m${text}\u001b[${off}m` : text),
    ]),
  ),
) as [Palette, Palette];

export function palette(color: boolean): Palette {
  return color ? COLORED : UNCOLORED;
}

/** Foreign text without what would move the cursor or recolour the terminal. */
export function plain(text: string): string {
  return /[^\P{Cc}\n\t]/u.test(text) ? stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "") : text;
}

export function statusMark(status: string, paint: Palette): string {
  if (status === "pass") return paint.green("✓");
  return status === "skip" ? paint.dim("-") : paint.red(status === "fail" ? "✗" : "!");
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
