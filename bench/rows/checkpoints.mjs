import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { judge, race } from "../race.mjs";
import { cli, firstRelease, manifest, node, repo, root } from "../workspace.mjs";
import { tenfold } from "./scale.mjs";
import { COMPOSE, handTuned, TUNED, upAndDown } from "./stacks.mjs";

const [COLD, SAVING, RESTORING] = ["testenv, cold", "testenv, saving a checkpoint", "testenv, from a checkpoint"];
const RELEASE = "testenv 1.0.0, which has no checkpoints";

export const tracker = (rounds) => againstPeers("tracker", rounds, { plain: 4.5, tuned: 2.5, saving: 1.15 });
export const shopCheckpoint = (rounds) => againstPeers("shop", rounds, { tuned: 2, saving: 1.15 });

export async function trackerGate(rounds) {
  const actions = [{ name: "broken", invoke: { http: "web/issues.json?limit=1" }, expect: { status: 418 } }];
  const [without, kept, emptied] = [undefined, true, true].map((checkpoint) => copyOf("tracker", checkpoint, actions));
  const release = firstRelease();
  const gate = async (dir, program = cli) => {
    const running = node(dir, [program, "gate", "--retries", "2"], { TESTENV_CHECKPOINTS: storeOf(dir) });
    // It is to block, after three attempts.
    const output = await running.then(String, ({ message }) => message);
    if (!output.includes("attempt 3")) throw new Error(`the gate did not retry twice:\n${output}`);
  };
  await gate(kept);
  const ms = await race("A gate with two retries on the tracker stack", rounds, {
    [RELEASE]: () => gate(without, release),
    "the first attempt saves one": { before: () => sweep(emptied), run: () => gate(emptied) },
    "there is one": () => gate(kept),
  });
  await sweep(kept, emptied);
  const [slow, ...fast] = Object.keys(ms);
  return judge(...fast.map((name) => ({ what: `faster when ${name}`, value: ms[slow] / ms[name], atLeast: 1.7 })));
}

export async function scaleCheckpoint(rounds) {
  const [small, large] = [1e8, 1e9].map((bytes) => {
    const seed = `for n in $$(seq ${bytes / 1e6}); do head -c 1000000 /dev/zero >/data/$$n; done`;
    const services = { seed: { image: "testbox:1", command: ["sh", "-c", seed], volumes: ["data:/data"] } };
    const phases = { launch: { compose: "compose.yaml", checkpoint: true }, await_ready: { jobs: ["seed"] } };
    const actions = [{ name: "whole", invoke: { service: "seed", run: `test -s /data/${bytes / 1e6}` } }];
    return repo({ "compose.yaml": { services, volumes: { data: {} } }, ...manifest(actions, { phases }) });
  });
  const options = { peakMb: 200, env: { TESTENV_CHECKPOINTS: storeOf(small) } };
  const saving = await tenfold("Saving 100 MB and 1 GB", rounds, small, large, { ...options, flags: ["--fresh"] });
  return (await tenfold("Restoring 100 MB and 1 GB", rounds, small, large, options)) && saving;
}

async function againstPeers(fixture, rounds, { plain, tuned, saving }) {
  const [without, dir, emptied] = [undefined, true, true].map((checkpoint) => copyOf(fixture, checkpoint));
  const release = firstRelease();
  const runAs = async (where, status) => {
    const { checkpoint } = JSON.parse(await testenv(where, "run", "--json"));
    if (checkpoint.status !== status) throw new Error(`not ${status}: ${JSON.stringify(checkpoint)}`);
  };
  await runAs(dir, "saved");
  const tunedFile = handTuned(dir);
  const ms = await race(`The ${fixture} stack with checkpoints, whole run`, rounds, {
    [RELEASE]: () => node(without, [release, "run"]),
    [COLD]: () => testenv(without, "run"),
    [SAVING]: { before: () => sweep(emptied), run: () => runAs(emptied, "saved") },
    [RESTORING]: () => runAs(dir, "restored"),
    [COMPOSE]: () => upAndDown(dir, "compose.yaml"),
    [TUNED]: () => upAndDown(dir, tunedFile),
  });
  await sweep(dir, emptied);
  const figures = [
    plain && { what: `from a checkpoint: faster than ${COMPOSE}`, value: ms[COMPOSE] / ms[RESTORING], atLeast: plain },
    { what: `from a checkpoint: faster than ${TUNED}`, value: ms[TUNED] / ms[RESTORING], atLeast: tuned },
    { what: "the time of the run that saves, against 1.0.0's", value: ms[SAVING] / ms[RELEASE], atMost: saving },
  ];
  return judge(...figures.filter(Boolean));
}

function copyOf(fixture, checkpoint, actions) {
  const written = parse(readFileSync(join(root, "fixtures", fixture, ".testenv/manifest.yaml"), "utf8"));
  written.phases.launch.checkpoint = checkpoint;
  if (actions) written.phases.test.actions = actions;
  return repo({ ".testenv/manifest.yaml": written }, fixture);
}

async function sweep(...dirs) {
  for (const dir of dirs) await testenv(dir, "sweep", "--checkpoints");
}

const storeOf = (dir) => `${dir}.checkpoints`;
const testenv = (dir, ...args) => node(dir, [cli, ...args], { TESTENV_CHECKPOINTS: storeOf(dir) });
