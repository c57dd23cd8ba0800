import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "./repo.js";

/**
 * A copy of examples/NAME in which each key of `swaps` is replaced by its value. That gives it local images in place of
 * public ones, whose tags a developer's engine may hold, and ports that no other test uses.
 */
export function example(name, swaps) {
  const dir = folder({}, { from: `examples/${name}` });
  const paths = readdirSync(dir, { recursive: true }).map((path) => join(dir, path));
  for (const path of paths.filter((it) => statSync(it).isFile())) {
    const swapped = Object.entries(swaps).reduce((text, swap) => text.replaceAll(...swap), readFileSync(path, "utf8"));
    writeFileSync(path, swapped);
  }
  return dir;
}
