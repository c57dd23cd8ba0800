import type { Verdict } from "../action.js";

export async function withCases(_verdict: Verdict, _from: unknown): Promise<Verdict> {
  throw new Error("SEAM");
}
