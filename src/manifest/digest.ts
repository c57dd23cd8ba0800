/** A short hash. node:crypto is loaded only here, since it takes longer to load than most manifests do. */
export function digest(text: string, length: number): string {
  return process.getBuiltinModule("node:crypto").hash("sha256", text).slice(0, length);
}
