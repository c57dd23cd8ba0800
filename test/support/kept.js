import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { testenv, testenvJson } from "./cli.js";
import { commit, folder, write } from "./repo.js";

/** Writes files, and removes those that are null. */
export function edit(dir, edits) {
  for (const [name, text] of Object.entries(edits)) {
    if (text === null) rmSync(join(dir, name));
    else write(dir, { [name]: text });
  }
}

/** Keeps a stack of these files. `after` edits files and runs a command, and gives its exit code and what it did to the stack. */
export async function kept(files, options) {
  const dir = folder();
  commit(dir, files);
  const { json, stderr } = await testenvJson(dir, ["up"], options);
  onTestFinished(() => testenv(dir, ["sweep", json.slot, "--yes"]));
  expect(json.expiresAt, stderr).toBeDefined();
  const stack = {
    ...json,
    dir,
    get: async (service, path) => (await (await fetch(`http://127.0.0.1:${json.ports[service]}${path}`)).text()).trim(),
    async after(edits = {}, args = ["test"]) {
      edit(dir, edits);
      const { exitCode, all } = await testenv(dir, args, options);
      stack.output = all;
      const deeds = all.match(/(?<=^ +)((restarting|recreating|syncing) .*|relaunching)/gm) ?? [];
      return [exitCode, ...deeds].join(" ");
    },
  };
  return stack;
}
