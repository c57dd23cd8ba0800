import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const root = resolve(import.meta.dirname, "../..");

/** Global set-up. scripts/test points TESTENV_DIST at the real bundle; a bare `vitest` gets a quick one from src. */
export default async function setup() {
  if (process.env.TESTENV_DIST) return undefined;
  const dist = mkdtempSync(join(tmpdir(), "quick-build-"));
  await quickBuild(dist);
  process.env.TESTENV_DIST = dist;
  return () => rmSync(dist, { recursive: true });
}

async function quickBuild(outdir) {
  const options = {
    absWorkingDir: root,
    outdir,
    bundle: true,
    platform: "node",
    format: "esm",
    // As in scripts/bundle.mjs.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    target: "node20",
    logLevel: "error",
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  };
  const entryPoints = { index: "src/index.ts", library: "src/library/index.ts", testing: "src/testing/index.ts" };
  await build({ ...options, entryPoints, splitting: true });
  await build({ ...options, banner: {}, entryPoints: { "sidecar/index": "src/egress/sidecar/main.ts" } });
  const network = { index: "src/platforms/host/network/private/main.ts" };
  await build({ ...options, banner: {}, entryPoints: network, outdir: join(outdir, "network"), splitting: true });
  writeFileSync(join(outdir, "package.json"), '{"type":"module"}');
}

if (process.argv[1] === import.meta.filename) await quickBuild(resolve(process.argv[2]));
