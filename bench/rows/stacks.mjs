import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { judge, race } from "../race.mjs";
import { deepStack, wideStack } from "../stacks.mjs";
import { cli, dist, manifest, node, peer, repo, run, testenv } from "../workspace.mjs";

export const COMPOSE = "compose up --wait, down -v -t 0";
const TESTCONTAINERS = "Testcontainers, timeout: 1";
export const TUNED = "compose, tuned to 100 ms health checks";

export function shop(rounds) {
  const dir = repo({}, "shop");
  const entries = {
    "testenv, as the Action's gate": () => action(dir),
    "testenv, as a library": () => node(dir, [peer("library"), dist]),
  };
  return againstPeers("The shop stack", dir, rounds, { plain: 3.3, tuned: 1.15 }, entries);
}

export const pair = (rounds) => againstPeers("The pair stack", repo({}, "pair"), rounds, { plain: 2.5, tuned: 1.15 });
export const wide = (rounds) => againstPeers("20 services wide", wideStack(20), rounds, { plain: 1, tuned: 1 });
export const deep = (rounds) => againstPeers("6 services deep", deepStack(6), rounds, { plain: 1, tuned: 1 });

export async function egress(rounds) {
  const actions = [{ name: "health", invoke: { http: "api/health" } }];
  const runWith = (more) => {
    const dir = repo(manifest(actions, { phases: { launch: { compose: "compose.yaml", ...more } } }), "pair");
    return () => node(dir, [cli, "run"], { TESTENV_GATE_IMAGE: "realbox:1" });
  };
  const ms = await race("The pair stack, with and without the egress proxy", rounds, {
    without: runWith({}),
    with: runWith({ egress: { allow: ["api.example.test"] } }),
  });
  return judge({ what: "added by the gate", value: ms.with - ms.without, unit: " ms", atMost: 1000 });
}

export async function spurious(rounds) {
  const dir = repo({}, "shop");
  const failures = [];
  await race("The shop stack, again and again", rounds, {
    testenv: () => testenv(dir, "run").catch((error) => failures.push(error)),
  });
  for (const { message } of failures) console.log(message);
  return judge({ what: `failures in ${rounds} runs`, value: failures.length, unit: "", atMost: 0 });
}

/** The peers only start and remove the stack. testenv also isolates it, tests it and runs its checks. */
async function againstPeers(title, dir, rounds, { plain, tuned }, entries = {}) {
  const ours = { testenv: () => testenv(dir, "run"), ...entries };
  const tunedFile = handTuned(dir);
  const ms = await race(`${title}, whole run`, rounds, {
    ...ours,
    [COMPOSE]: () => upAndDown(dir, "compose.yaml"),
    [TESTCONTAINERS]: () => node(dir, [peer("testcontainers")], { TESTCONTAINERS_RYUK_DISABLED: "true" }),
    [TUNED]: () => upAndDown(dir, tunedFile),
  });
  const targets = Object.entries({ [COMPOSE]: plain, [TESTCONTAINERS]: plain, [TUNED]: tuned });
  const figures = Object.keys(ours).flatMap((name) =>
    targets.map(([other, atLeast]) => ({
      what: `${name}: faster than ${other}`,
      value: ms[other] / ms[name],
      atLeast,
    })),
  );
  return judge(...figures);
}

export async function upAndDown(dir, file) {
  const compose = (...args) => run(dir, ["docker", "compose", "--project-directory", dir, "-f", file, ...args]);
  await compose("up", "--wait").finally(() => compose("down", "-v", "-t", "0"));
}

export function handTuned(dir) {
  const compose = parse(readFileSync(join(dir, "compose.yaml"), "utf8"));
  for (const { healthcheck } of Object.values(compose.services)) {
    if (healthcheck) Object.assign(healthcheck, { interval: "100ms", retries: 1000 });
  }
  writeFileSync(`${dir}.tuned.yaml`, stringify(compose));
  return `${dir}.tuned.yaml`;
}

/** The main step on a push, with a folder for a corpus. There is no GitHub here, so nothing is uploaded. */
function action(dir) {
  const runner = `${dir}.runner`;
  mkdirSync(join(runner, "corpus"), { recursive: true });
  const files = ["GITHUB_OUTPUT", "GITHUB_STATE", "GITHUB_STEP_SUMMARY"].map((name) => [name, join(runner, name)]);
  for (const [, file] of files) writeFileSync(file, "");
  return node(dir, [cli], {
    ...Object.fromEntries(files),
    INPUT_COMMAND: "gate",
    INPUT_CORPUS: join(runner, "corpus"),
    GITHUB_API_URL: "http://127.0.0.1:1",
    GITHUB_EVENT_NAME: "push",
    GITHUB_EVENT_PATH: "",
    GITHUB_REF: "refs/heads/main",
    GITHUB_REPOSITORY: "bench/shop",
    GITHUB_WORKSPACE: dir,
    RUNNER_TEMP: runner,
  });
}
