/** Removes all that the run with this scratch folder made. Safe to repeat. Resolves to what remains, in words. */
export async function releaseScratch(_scratch: string): Promise<string[]> {
  throw new Error("SEAM");
}
