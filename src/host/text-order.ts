/** The same order on every machine. `localeCompare` would also take 6 ms to load its tables. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
