import { deepEqual, equal, match, notEqual, ok, rejects } from "node:assert/strict";
import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { connectEngine } from "../../platforms/docker/engine/engine.js";
import type { LogOptions } from "../../providers/provider.js";
import { type Sample, stopFile } from "./sample.js";
import { describe, loadSample, Specimen } from "./specimen.js";
import type { Trial } from "./trial.js";

const PATIENCE_MS = 30_000;

const LATE_SERVER: Sample = {
  services: { web: { script: "echo one; echo two >&2; sleep 1; echo three; serve", serves: true } },
};

/** Two runs of one repo, from launch to teardown. */
export async function lifecycle(trial: Trial): Promise<void> {
  const loaded = loadSample(trial, LATE_SERVER);
  const first = await Specimen.launch(trial, LATE_SERVER, loaded);
  const { slot } = first.context.place;
  await trial.row("a stack that is ready answers at the first try", async () => equal(await first.ask("web"), slot));
  await observing(trial, first);
  await executing(trial, first);

  const second = await Specimen.launch(trial, LATE_SERVER, loaded);
  await trial.row("a second run of the repo has a stack of its own", async () => {
    deepEqual([await first.ask("web"), await second.ask("web")], [slot, second.context.place.slot]);
  });
  await trial.row("teardown passes and leaves nothing", () => leavesNothing(trial, second));
  await trial.row("one run's teardown spares the other", async () => equal(await first.ask("web"), slot));

  await trial.row("a service that dies is noticed, with its exit code", async () => {
    const { stack, context } = first;
    await stack.assertAlive();
    await first.exec("web", { argv: ["touch", stopFile(trial.harness, context.place.data)] });
    const deadline = Date.now() + PATIENCE_MS;
    while ((await stack.observe("web"))[0]?.status === "running" && Date.now() < deadline) await sleep(50);
    const [{ status, exitCode } = {}] = await stack.observe("web");
    deepEqual({ status, exitCode }, { status: "exited", exitCode: 9 });
  });
}

export async function crash(trial: Trial): Promise<void> {
  const specimen = await Specimen.attempt(trial, {
    services: { web: { script: "echo no luck; exit 3", serves: true } },
  });
  await trial.row("a service that exits before it is ready fails the run, by name", () => {
    const { problem } = specimen;
    ok(problem?.status === "fail", describe(problem));
    match(problem.error ?? "", /web.* 3\b/);
    match(problem.logTail?.text ?? "", /no luck/);
  });
  await trial.row("a failed launch leaves nothing", () => leavesNothing(trial, specimen));
}

export async function leavesNothing(trial: Trial, specimen: Specimen): Promise<void> {
  const { slot, scratch } = specimen.context.place;
  const last = (await specimen.end()).phases.at(-1);
  equal(last?.status, "pass", describe(last));
  equal(existsSync(scratch), false, "the scratch folder is still there");
  notEqual(await specimen.ask("web").catch(() => undefined), slot, "the service still answers");
  if (trial.harness.provider.name === "processes") return;
  const engine = await connectEngine(trial.env);
  try {
    const things = await Promise.all([engine.containers.list(), engine.networks.list(), engine.volumes.list()]);
    const left = things.flat().filter(({ Labels }) => JSON.stringify(Labels ?? {}).includes(slot));
    deepEqual(left, []);
  } finally {
    await engine.close();
  }
}

async function observing(trial: Trial, { stack, context }: Specimen): Promise<void> {
  const lines = async (options?: LogOptions): Promise<string[]> =>
    (await text(stack.logs("web", options))).trim().split("\n");
  await trial.row("observe shows what runs, and nothing under an unknown name", async () => {
    const statuses = (await stack.observe("web")).map(({ status }) => status);
    deepEqual([statuses, await stack.observe("absent")], [["running"], []]);
  });
  await trial.row("logs hold both streams, and tail cuts them", async () => {
    deepEqual([(await lines()).sort(), await lines({ tail: 1 })], [["one", "three", "two"], ["three"]]);
  });
  await trial.row("attach finds the same stack from its layout alone", async () => {
    const attached = await trial.harness.provider.attach(context, JSON.parse(JSON.stringify(stack.layout)));
    try {
      deepEqual((await attached.observe("web"))[0]?.id, (await stack.observe("web"))[0]?.id ?? "an instance");
    } finally {
      attached.detach();
    }
  });
}

async function executing(trial: Trial, specimen: Specimen): Promise<void> {
  await trial.row("exec passes arguments, environment and input as text, and reports all that comes back", async () => {
    const awkward = `a b'"$(c)`;
    const argv = ["sh", "-c", 'printf %s "$1"; cat; printf %s "$GIVEN" >&2; exit 7', "sh", awkward];
    const output = await specimen.exec("web", { argv, env: { GIVEN: awkward }, input: Readable.from(["!"]) });
    deepEqual(output, { exitCode: 7, timedOut: false, stdout: `${awkward}!`, stderr: awkward });
  });
  await trial.row("exec ends a program whose time is up", async () => {
    equal((await specimen.exec("web", { argv: ["sleep", "20"], timeoutMs: 300 })).timedOut, true);
  });
  await trial.row("exec refuses an unknown service", () => rejects(specimen.exec("absent", { argv: ["true"] })));
  await trial.row("exec runs in a container exactly when the provider declares containers", async () => {
    const { exitCode } = await specimen.exec("web", { argv: ["test", "-e", specimen.context.loaded.file] });
    const declared = trial.harness.provider.capabilities.containers;
    equal(
      exitCode !== 0,
      declared,
      `containers is ${declared}, but exec ${declared ? "sees" : "cannot see"} host files`,
    );
  });
}
