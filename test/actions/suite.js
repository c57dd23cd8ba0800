import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { noEngine, run } from "../support/cli.js";
import { folder, manifest } from "../support/repo.js";
import { warnings } from "../support/stack.js";

export const node = (file) => `"${process.execPath}" "${join(import.meta.dirname, file)}"`;
export const app = { processes: { app: { run: node("app.mjs") } } };

/** A target at which the app answers with this body, status and headers. */
export function say(body, more = {}) {
  return `app/say?${new URLSearchParams({ body: typeof body === "string" ? body : JSON.stringify(body), ...more })}`;
}

/** Runs these actions, given by name, under run-all and without Docker. */
export async function runActions(actions, { files, env, args, test, phases, cleanup, ...top } = {}) {
  const listed = Object.entries(actions).map(([name, action]) => ({ name, ...action }));
  const written = manifest({ ...top, phases: { ...phases, test: { policy: "run-all", ...test, actions: listed } } });
  const dir = folder({ ...written, ...files }, { cleanup });
  const ran = await run(dir, args, { env: { ...noEngine, ...env } });
  if (!ran.result.actions) throw new Error(ran.all);
  const kept = (path) => readFileSync(join(ran.folder, path), "utf8");
  const keptFiles = () =>
    readdirSync(ran.folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  return {
    ...ran,
    dir,
    kept,
    evidence: (name) => kept(ran.action(name).evidenceRef),
    /** All that the run printed and kept. */
    everything: () => ran.all + keptFiles().map((file) => readFileSync(join(file.parentPath, file.name))),
    warnings: warnings(ran),
    /** By action: `pass`, or the status and the reason. */
    told: Object.fromEntries(
      ran.result.actions.map(({ name, status, reason }) => [name, reason ? `${status}: ${reason}` : status]),
    ),
  };
}

export const allPass = (actions) => Object.fromEntries(Object.keys(actions).map((name) => [name, "pass"]));

/** A server in the test's own process, which notes every request. */
export async function listen(answer = (_, response) => response.end("{}"), { host = "127.0.0.1", port = 0 } = {}) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(`${request.method} ${request.url}`);
    answer(request, response);
  });
  await once(server.listen(port, host), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { seen, close, port: server.address().port, url: `http://127.0.0.1:${server.address().port}` };
}
