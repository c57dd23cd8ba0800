import { join } from "node:path";
import { execa } from "execa";
import { root, write } from "./repo.js";

/** Makes `@horus/testenv` (the build under test) and `zod/mini` importable from `dir`. */
export function installPackage(dir) {
  const from = (path) => `export * from ${JSON.stringify(path)};`;
  const exporting = (exports) => JSON.stringify({ type: "module", exports });
  write(join(dir, "node_modules"), {
    "@horus/testenv/package.json": exporting({ ".": "./library.js", "./testing": "./testing.js" }),
    "@horus/testenv/library.js": from(join(process.env.TESTENV_DIST, "library.js")),
    "@horus/testenv/testing.js": from(join(process.env.TESTENV_DIST, "testing.js")),
    "zod/package.json": exporting({ "./mini": "./mini.js" }),
    "zod/mini.js": from(join(root, "node_modules/zod/mini/index.js")),
  });
  write(dir, { "package.json": '{"type":"module"}' });
}

/** Installs the package in `dir`, and runs vitest in `cwd`. */
export function vitestIn(dir, cwd = dir, args = []) {
  installPackage(dir);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("VITEST")));
  const options = { cwd, env: { ...env, NO_COLOR: "1" }, extendEnv: false, reject: false, all: true };
  return execa(join(root, "node_modules/.bin/vitest"), ["run", ...args], options);
}
