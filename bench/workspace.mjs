import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { stringify } from "yaml";

export const root = resolve(import.meta.dirname, "..");
export const dist = resolve(process.env.TESTENV_DIST ?? join(root, "dist"));
export const cli = join(dist, "index.js");
export const peer = (name) => join(import.meta.dirname, "peers", `${name}.mjs`);

let workspace;

/** A git repository holding a fixture's files and these ones. Objects are written as YAML. */
export function repo(files, fixture) {
  workspace ??= mkdtempSync(join(tmpdir(), "bench-"));
  const dir = mkdtempSync(join(workspace, "repo-"));
  if (fixture) cpSync(join(root, "fixtures", fixture), dir, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    const text = typeof content === "string" ? content : stringify(content, { aliasDuplicateObjects: false });
    writeFileSync(join(dir, name), text);
  }
  const git = (...args) => execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=", ...args], { cwd: dir });
  git("init", "-q", "-b", "main");
  git("add", "-A");
  git("commit", "-q", "-m", "stack");
  return dir;
}

/** A peer as one minified file, so that it loads its libraries as fast as testenv does. */
export function bundledPeer(name) {
  const outfile = join(workspace, `${name}.mjs`);
  const banner = { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' };
  const options = { bundle: true, minify: true, platform: "node", format: "esm", absWorkingDir: root, banner };
  buildSync({
    ...options,
    entryPoints: [peer(name)],
    outfile,
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
  });
  return outfile;
}

/** The CLI of version 1.0.0, from this repo's history. */
export function firstRelease() {
  const dir = mkdtempSync(join(workspace, "release-"));
  const archive = join(dir, "release.tar");
  execFileSync("git", ["archive", "-o", archive, "5afcbef", "dist", "package.json"], { cwd: root });
  execFileSync("tar", ["-xf", archive], { cwd: dir });
  return join(dir, "dist/index.js");
}

export function removeWorkspace() {
  if (workspace) rmSync(workspace, { recursive: true });
}

export function manifest(actions, { phases, ...rest } = {}) {
  const written = { apiVersion: "testenv/v1", repo: "bench", ...rest, phases: { ...phases, test: { actions } } };
  return { ".testenv/manifest.yaml": written };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Resolves to the program's output, and rejects unless it exits 0. */
export async function run(cwd, [file, ...args], env) {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
  const { stdout } = await promisify(execFile)(file, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout?.slice(-4000)}`);
  });
  return stdout.trim();
}

export const node = (cwd, args, env) => run(cwd, [process.execPath, ...args], env);
export const testenv = (cwd, ...args) => node(cwd, [cli, ...args]);
export const docker = (...args) => run(root, ["docker", ...args]);
