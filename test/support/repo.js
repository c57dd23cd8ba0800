import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { execaSync } from "execa";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";

export const root = resolve(import.meta.dirname, "../..");

/** A name that no other test uses: test files share one engine. */
export const unique = (prefix) => `${prefix}${randomBytes(4).toString("hex")}`;

/** A temp folder holding `files` (text, or objects written as YAML). It is removed by `cleanup`, by default after the test. */
export function folder(files = {}, { from, cleanup = onTestFinished } = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "case-")));
  cleanup(() => rmSync(dir, { recursive: true, force: true }));
  if (from) cpSync(join(root, from), dir, { recursive: true, filter: (path) => !path.endsWith(".testenv/runs") });
  write(dir, files);
  return dir;
}

export function write(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    const text = typeof content === "string" || Buffer.isBuffer(content) ? content : stringify(content);
    writeFileSync(join(dir, name), text, { mode: String(text).startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** The files of a repo with this manifest. `apiVersion`, a unique `repo` and one passing action are filled in. */
export function manifest({ phases, ...rest } = {}) {
  const test = { actions: [{ name: "ok", invoke: { run: "true" } }] };
  return {
    ".testenv/manifest.yaml": { apiVersion: "testenv/v1", repo: unique("repo"), ...rest, phases: { test, ...phases } },
  };
}

export function git(dir, ...args) {
  return execaSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], { cwd: dir })
    .stdout;
}

/** Writes `files`, commits everything (making the repository, on main, if need be) and returns the commit. */
export function commit(dir, files = {}) {
  write(dir, files);
  git(dir, "init", "-q", "-b", "main");
  git(dir, "add", "-A");
  git(dir, "commit", "-q", "--allow-empty", "-m", "change");
  return git(dir, "rev-parse", "HEAD");
}
