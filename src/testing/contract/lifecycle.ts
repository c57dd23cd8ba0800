import { deepEqual, equal, match, notEqual, ok, rejects } from "node:assert/strict";
import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { withConnections } from "../../platforms/connections.js";
import { claimedPlatforms } from "../../platforms/registry.js";
import type { LogOptions } from "../../providers/provider.js";
import { type Sample, stopCommand } from "./sample.js";
import { describe, loadSample, SampleRun } from "./sample-run.js";
import type { Suite } from "./suite.js";

const PATIENCE_MS = 30_000;

const LATE_SERVER: Sample = {
  services: { web: { script: "echo one; echo two >&2; sleep 1; echo three; serve", serves: true } },
};

/** Two runs of one repo, from launch to teardown. */
export async function lifecycle(suite: Suite): Promise<void> {
  const loaded = loadSample(suite, LATE_SERVER);
  const first = await SampleRun.launch(suite, LATE_SERVER, loaded);
  const { slot } = first.context.place;
  await suite.row("a stack that is ready answers at the first try", async () => equal(await first.ask("web"), slot));
  await observing(suite, first);
  await executing(suite, first);

  const second = await SampleRun.launch(suite, LATE_SERVER, loaded);
  await suite.row("a second run of the repo has a stack of its own", async () => {
    deepEqual([await first.ask("web"), await second.ask("web")], [slot, second.context.place.slot]);
  });
  await suite.row("teardown passes and leaves nothing", () => leavesNothing(suite, second));
  await suite.row("one run's teardown spares the other", async () => equal(await first.ask("web"), slot));

  await suite.row("a service that dies is noticed, with its exit code", async () => {
    const { stack } = first;
    await stack.assertAlive();
    await first.sh("web", stopCommand(suite));
    const deadline = Date.now() + PATIENCE_MS;
    while ((await stack.observe("web"))[0]?.status === "running" && Date.now() < deadline) await sleep(50);
    const [{ status, exitCode } = {}] = await stack.observe("web");
    deepEqual({ status, exitCode }, { status: "exited", exitCode: 9 });
  });
}

export async function crash(suite: Suite): Promise<void> {
  const run = await SampleRun.attempt(suite, {
    services: { web: { script: "echo no luck; exit 3", serves: true } },
  });
  await suite.row("a service that exits before it is ready fails the run, by name", () => {
    const { problem } = run;
    ok(problem?.status === "fail", describe(problem));
    match(problem.error ?? "", /web.* 3\b/);
    match(problem.logTail?.text ?? "", /no luck/);
  });
  await suite.row("a failed launch leaves nothing", () => leavesNothing(suite, run));
}

export async function leavesNothing(suite: Suite, run: SampleRun): Promise<void> {
  const { slot, scratch } = run.context.place;
  const last = (await run.end()).phases.at(-1);
  equal(last?.status, "pass", describe(last));
  equal(existsSync(scratch), false, "the scratch folder is still there");
  notEqual(await run.ask("web").catch(() => undefined), slot, "the service still answers");
  const { loaded, ledger } = run.context;
  await withConnections(suite.env, async (connections) => {
    for (const platform of claimedPlatforms(ledger.record)) {
      await platform.connect(connections, loaded);
      deepEqual(await platform.listOwned(ledger.record, connections), []);
      ok(!(await platform.labelledSlots(connections)).includes(slot), `${platform.noun} still has the slot's label`);
    }
  });
}

async function observing(suite: Suite, { stack, context }: SampleRun): Promise<void> {
  const lines = async (options?: LogOptions): Promise<string[]> =>
    (await text(stack.logs("web", options))).trim().split("\n");
  await suite.row("observe shows what runs, and nothing under an unknown name", async () => {
    const statuses = (await stack.observe("web")).map(({ status }) => status);
    deepEqual([statuses, await stack.observe("absent")], [["running"], []]);
  });
  await suite.row("logs hold both streams, and tail cuts them", async () => {
    deepEqual([(await lines()).sort(), await lines({ tail: 1 })], [["one", "three", "two"], ["three"]]);
  });
  await suite.row("attach finds the same stack from its layout alone", async () => {
    const attached = await suite.harness.provider.attach(context, JSON.parse(JSON.stringify(stack.layout)));
    try {
      deepEqual((await attached.observe("web"))[0]?.id, (await stack.observe("web"))[0]?.id ?? "an instance");
    } finally {
      attached.detach();
    }
  });
}

async function executing(suite: Suite, run: SampleRun): Promise<void> {
  await suite.row("exec passes arguments, environment and input as text, and reports all that comes back", async () => {
    const awkward = `a b'"$(c)`;
    const argv = ["sh", "-c", 'printf %s "$1"; cat; printf %s "$GIVEN" >&2; exit 7', "sh", awkward];
    const output = await run.exec("web", { argv, env: { GIVEN: awkward }, input: Readable.from(["!"]) });
    deepEqual(output, { exitCode: 7, timedOut: false, stdout: `${awkward}!`, stderr: awkward });
  });
  await suite.row("exec ends a program whose time is up", async () => {
    equal((await run.exec("web", { argv: ["sleep", "20"], timeoutMs: 300 })).timedOut, true);
  });
  await suite.row("exec refuses an unknown service", () => rejects(run.exec("absent", { argv: ["true"] })));
  await suite.row("exec runs in a container exactly when the provider declares containers", async () => {
    const { exitCode } = await run.exec("web", { argv: ["test", "-e", run.context.loaded.file] });
    const declared = suite.harness.provider.capabilities.containers;
    equal(
      exitCode !== 0,
      declared,
      `containers is ${declared}, but exec ${declared ? "sees" : "cannot see"} host files`,
    );
  });
}
