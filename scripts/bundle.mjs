// Builds dist/ (or the folder given): the CLI and Action, the library with its types, and the egress sidecar.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ncc from "@vercel/ncc";
import { transform } from "esbuild";

const root = resolve(import.meta.dirname, "..");
const dist = resolve(process.argv[2] ?? join(root, "dist"));
const compiled = join(root, ".cache/compiled");

function write(path, content) {
  mkdirSync(dirname(join(dist, path)), { recursive: true });
  writeFileSync(join(dist, path), content);
}

/**
 * V8 skims a function when its file loads, and parses it again when it is called, unless it is written `(function`.
 * Nearly every module of a chunk runs, so that saves an eighth of a short command's time.
 */
function compiledAtOnce(chunk) {
  return chunk.replace(/^\/\*\*\*\/ \(\(([\w, ]*)\) => \{$/gm, "(function ($1) {");
}

async function bundle(entry, folder) {
  const options = { cache: false, quiet: true, target: "es2022", license: "licenses.txt" };
  const { code, assets } = await ncc(join(compiled, entry), options);
  // ncc takes some path expressions for files to ship, and rewrites them to point into the bundle.
  const stray = Object.keys(assets).find((name) => name.includes("/"));
  if (stray) throw new Error(`ncc took ${stray} for an asset: build that path in another way`);
  for (const [name, { source }] of Object.entries({ ...assets, "index.js": { source: code } })) {
    // ncc's own minifier leaves out the lazy chunks, which are nearly all of the code.
    const minify = { minify: true, target: "node20", legalComments: "none" };
    write(
      join(folder, name),
      name.endsWith(".js") ? (await transform(compiledAtOnce(String(source)), minify)).code : source,
    );
  }
}

process.chdir(root);
for (const folder of [dist, compiled]) rmSync(folder, { recursive: true, force: true });
// One compilation serves all the bundles. `npm run lint` checks the types.
const output = ["--outDir", compiled, "--declaration", "--declarationDir", join(dist, "types")];
execFileSync("node_modules/.bin/tsc", ["--noCheck", ...output], { stdio: "inherit" });
// yaml's build for Node reads process.env for every token, and prints to stdout when an application sets LOG_STREAM.
mkdirSync(join(compiled, "node_modules"));
symlinkSync(join(root, "node_modules/yaml/browser"), join(compiled, "node_modules/yaml"));
await bundle("index.js", ".");
await bundle("testing/bundle.js", "library");
await bundle("egress/sidecar/main.js", "sidecar");
await bundle("platforms/host/network/private/main.js", "network");
chmodSync(join(dist, "index.js"), 0o755);

for (const [name, exported] of Object.entries(await import(pathToFileURL(join(dist, "library/index.js")).href))) {
  const names = Object.keys(exported).sort().join(", ");
  write(`${name}.js`, `import { ${name} } from "./library/index.js";\nexport const { ${names} } = ${name};\n`);
}
