import { join } from "node:path";
import { execa } from "execa";

export const bundle = join(process.env.TESTENV_DIST, "index.js");

/** Starts the built CLI in `dir`. Never rejects for an exit code. */
export function testenv(dir, args, options = {}) {
  return execa(process.execPath, [bundle, ...args], { cwd: dir, reject: false, all: true, ...options });
}

/** Runs a command with --json, and adds the parsed document as `json`. */
export async function testenvJson(dir, [command, ...args], options) {
  const exit = await testenv(dir, [command, "--json", ...args], options);
  if (exit.stdout === "") throw new Error(`testenv ${command} exited ${exit.exitCode} with no JSON:\n${exit.stderr}`);
  return { ...exit, json: JSON.parse(exit.stdout) };
}

/** `testenv run`, with look-ups into the RunResult. */
export async function run(dir, args = [], options = {}) {
  const { json: result, ...exit } = await testenvJson(dir, ["run", ...args], options);
  return {
    ...exit,
    result,
    folder: join(dir, ".testenv/runs", result.slot ?? ""),
    phase: (name) => result.phases.find(({ phase }) => phase === name),
    action: (name) => result.actions.find((action) => action.name === name),
    check: (name) => result.phases.flatMap((phase) => phase.isolationChecks).find(({ check }) => check === name),
    assertion: (name) => result.phases.flatMap((phase) => phase.assertions).find(({ type }) => type === name),
  };
}

/** An environment in which no engine answers. */
export const noEngine = { DOCKER_HOST: "unix:///nonexistent/docker.sock" };

/** The actions and phases of a `run` that failed or could not tell, so that an assertion shows why. */
export function faultsOf({ result }) {
  return [...result.actions, ...result.phases].filter(({ status }) => status === "fail" || status === "error");
}
