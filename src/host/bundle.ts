import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A file of the built package: `index.js` for the watchdog, `sidecar/index.js` for the egress sidecar. */
export function bundledFile(name: string): string {
  const here = process.env.TESTENV_DIST ?? dirname(fileURLToPath(import.meta.url));
  // The library's chunks are one folder deeper than the CLI's.
  const root = existsSync(join(here, "sidecar")) ? here : dirname(here);
  return join(root, name);
}
