import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { parse } from "yaml";
import { noEngine } from "../cli.js";
import { folder, root } from "../repo.js";
import { runtimeToken } from "./artifact-service.js";
import { TOKEN } from "./server.js";

export const metadata = parse(readFileSync(join(root, "action.yml"), "utf8"));

/** The Action as a runner has it: action.yml and the bundle, with no node_modules in reach. */
export function installAction(options) {
  const dir = folder({}, options);
  cpSync(join(root, "action.yml"), join(dir, "action.yml"));
  cpSync(process.env.TESTENV_DIST, join(dir, "dist"), { recursive: true });
  return dir;
}

/** The variables that lead a step of this workflow run to the stand-in. */
export function standInEnv(github, run, ref) {
  return {
    GITHUB_API_URL: github.apiUrl,
    GITHUB_SERVER_URL: "https://github.com",
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_RUN_ID: `${run.id}`,
    GITHUB_RUN_ATTEMPT: `${run.run_attempt}`,
    ACTIONS_RESULTS_URL: github.resultsUrl,
    ACTIONS_RUNTIME_TOKEN: runtimeToken(run, ref),
    ACTIONS_CACHE_SERVICE_V2: "true",
  };
}

/** Does a runner's part for one step: starts it, reads its files and commands, and can start its post step. */
export function startStep(
  action,
  github,
  { run, workspace, ref, sha, payload },
  { inputs, matrix, env, cleanup } = {},
) {
  const temp = folder({ "event.json": JSON.stringify(payload), output: "", state: "", summary: "" }, { cleanup });
  const contexts = { "${{ github.token }}": TOKEN, "${{ toJSON(matrix) }}": JSON.stringify(matrix ?? null, null, 2) };
  const given = Object.entries(metadata.inputs).map(([name, { default: fallback = "" }]) => {
    return [`INPUT_${name.toUpperCase()}`, `${inputs?.[name] ?? contexts[fallback] ?? fallback}`];
  });
  const stepEnv = {
    PATH: process.env.PATH,
    HOME: temp,
    ...noEngine,
    ...standInEnv(github, run, ref),
    GITHUB_ACTIONS: "true",
    GITHUB_EVENT_NAME: run.event,
    GITHUB_EVENT_PATH: join(temp, "event.json"),
    GITHUB_REF: ref,
    GITHUB_SHA: sha,
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STATE: join(temp, "state"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    RUNNER_TEMP: temp,
    ...Object.fromEntries(given),
    ...env,
  };
  const start = (file, more) => {
    const options = { cwd: workspace, env: { ...stepEnv, ...more }, extendEnv: false, reject: false, all: true };
    return execa(process.execPath, [join(action, file)], options);
  };
  const read = (name) => readFileSync(join(temp, name), "utf8");
  const finish = async (subprocess) => {
    const { exitCode, all: log } = await subprocess;
    const commands = commandsIn(log);
    const annotations = commands.filter(({ command }) => ["error", "warning", "notice"].includes(command));
    const at = (level) => annotations.filter(({ command }) => command === level);
    const files = { outputs: valuesIn(read("output")), summary: read("summary") };
    return { exitCode, log, commands, annotations, errors: at("error"), warnings: at("warning"), ...files };
  };
  const post = () => {
    const state = Object.entries(valuesIn(read("state"))).map(([name, value]) => [`STATE_${name}`, value]);
    return finish(start(metadata.runs.post, Object.fromEntries(state)));
  };
  const subprocess = start(metadata.runs.main);
  return { pid: subprocess.pid, post, finished: finish(subprocess) };
}

/** The commands that a runner would obey, in both of their forms. */
function commandsIn(log) {
  const commands = [];
  let resume;
  for (const line of log.split(/\r?\n|\r/)) {
    const [, command, properties = "", data] =
      /^\s*::([\w-]+)(?: (.*?))?::(.*)$/.exec(line) ?? /##\[([\w-]+)(?: (.*?))?\](.*)$/.exec(line) ?? [];
    if (resume) resume = command === resume ? undefined : resume;
    else if (command === "stop-commands") resume = data;
    else if (command) {
      const pairs = properties.split(",").map((pair) => pair.split(/=(.*)/, 2).map(unescaped));
      commands.push({ command, message: unescaped(data), ...Object.fromEntries(pairs.filter(([name]) => name)) });
    }
  }
  return commands;
}

function unescaped(text) {
  return text.replace(/%(25|0D|0A|3A|2C)/g, decodeURIComponent);
}

function valuesIn(file) {
  return Object.fromEntries(
    [...file.matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm)].map(([, name, , value]) => [name, value]),
  );
}
