import { join } from "node:path";
import { execa } from "execa";
import { root, write } from "./repo.js";

/** Makes `@horus/testenv` (the build under test) and `vitest` importable from `dir`, and runs vitest in `cwd`. */
export function vitestIn(dir, cwd = dir, args = []) {
  const from = (path) => `export * from ${JSON.stringify(path)};`;
  write(join(dir, "node_modules"), {
    "@horus/testenv/package.json": JSON.stringify({ type: "module", exports: { "./testing": "./testing.js" } }),
    "@horus/testenv/testing.js": from(join(process.env.TESTENV_DIST, "testing.js")),
  });
  write(dir, { "package.json": '{"type":"module"}' });
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("VITEST")));
  const options = { cwd, env: { ...env, NO_COLOR: "1" }, extendEnv: false, reject: false, all: true };
  return execa(join(root, "node_modules/.bin/vitest"), ["run", ...args], options);
}
