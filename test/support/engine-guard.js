import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { testenv } from "./cli.js";
import { folder, manifest, unique } from "./repo.js";

/**
 * A run whose one action waits, so that the test can call the engine as that action would.
 * `finish` lets the run end, and resolves to its result. `top` goes into the manifest.
 */
export async function guardedRun({ files, top, action, env, slot = unique("guard") } = {}) {
  const run = 'echo "$DOCKER_HOST" >host.new; mv host.new host; until [ -e done ]; do sleep 0.1; done';
  const test = { actions: [{ name: "wait", timeout: 300, invoke: { run }, ...action }] };
  const dir = folder({ ...manifest({ ...top, phases: { test, ...top?.phases } }), ...files });
  const child = testenv(dir, ["run", "--json", "--slot", slot], { env });
  const finish = async () => {
    writeFileSync(join(dir, "done"), "");
    const { stdout } = await child;
    return stdout ? JSON.parse(stdout) : undefined;
  };
  onTestFinished(finish);
  await expect.poll(() => existsSync(join(dir, "host")) || child.exitCode !== null).toBe(true);
  if (child.exitCode !== null) throw new Error(`the run ended early:\n${(await child).all}`);
  const host = readFileSync(join(dir, "host"), "utf8").trim();
  const socket = host.replace("unix://", "");
  const options = { cwd: dir, env: { DOCKER_HOST: host }, all: true, timeout: 90_000, stdin: "ignore" };
  return {
    dir,
    slot,
    child,
    socket,
    finish,
    /** Resolves to what the script printed. Rejects when one of its commands fails. */
    sh: async (script) => (await execa("sh", ["-ec", script], options)).stdout,
    /** Resolves to the output of a command that has to fail. */
    async refusal(script) {
      const { all, exitCode } = await execa("sh", ["-ec", script], { ...options, reject: false });
      return exitCode === 0 ? `it succeeded: ${script}` : all;
    },
    call: (method, path, body, headers) => callEngine(socket, method, path, body, headers),
  };
}

export function callEngine(socketPath, method, path, body, headers) {
  return new Promise((resolve, reject) => {
    const options = { socketPath, method, path, headers: { "content-type": "application/json", ...headers } };
    request(options, async (answer) => resolve({ status: answer.statusCode, text: (await answer.toArray()).join("") }))
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

export function checkOf(result, name) {
  return result.phases.flatMap((phase) => phase.isolationChecks).findLast(({ check }) => check === name);
}
