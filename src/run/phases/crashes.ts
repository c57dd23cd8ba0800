import { fingerprint } from "../../actions/fingerprint.js";
import { Failure } from "../../errors.js";
import { suggest } from "../../manifest/nearest.js";
import { crashesOf, mayFail } from "../../providers/crashes.js";
import type { Crash } from "../../providers/provider.js";
import { lastLines } from "../../result/excerpt.js";
import type { ActionResult } from "../../result/schema.js";
import { foldTraces } from "../../result/traces.js";
import { crashTestName } from "../../result/vocabulary.js";
import { knowsLaunchSecrets } from "../known-secrets.js";
import { asTail, endOfLog, SHOWN } from "../logs.js";
import type { PhaseRun } from "./task.js";

const HELP = "if it may fail, name it in launch.mayFail";

/** A misspelt job would not be waited for. */
export async function checkServiceNames({ session, context }: PhaseRun): Promise<void> {
  const { launch, await_ready } = context.loaded.manifest.phases;
  const services = Object.keys(session.stack?.layout.services ?? {});
  const unknown = (key: string, name: string): string =>
    `${key} names "${name}", which is no service of the stack${suggest(name, services)}`;
  for (const name of launch?.mayFail ?? [])
    if (!services.includes(name)) context.journal.warn(unknown("launch.mayFail", name));
  const job = await_ready?.jobs?.find((name) => !services.includes(name));
  if (job !== undefined) throw new Failure(unknown("await_ready.jobs", job), { at: ["phases", "await_ready", "jobs"] });
}

export async function watchCrashes({ session, context }: PhaseRun): Promise<void> {
  await session.stack?.watchCrashes?.({ justReady: true });
  context.ledger.update((record) => Object.assign(record, { crashed: [] }));
}

/** Each crashed service is a failed test. One that did not crash is listed only for a retry that asks about it. */
export async function testForCrashes(run: PhaseRun): Promise<void> {
  const { session, context, result: phase } = run;
  const { stack, options } = session;
  if (stack === undefined || context.signal.aborted) return;
  const crashes = await unexcused(run);
  for (const service of Object.keys(stack.layout.services)) {
    const name = crashTestName(service);
    const crash = crashes.find((it) => it.service === service);
    if (!crash && !options.retry?.includes(name)) continue;
    const passed: ActionResult = { name, status: "pass", durationMs: 0, service };
    const result = crash ? { ...passed, ...(await failureOf(run, crash)) } : passed;
    session.crashTests.push(result);
    if (crash && phase.status !== "error") phase.status = "fail";
  }
  if (crashes.length > 0)
    context.ledger.update((record) => Object.assign(record, { crashed: crashes.map(({ service }) => service) }));
}

/** For a stack that is torn down without a test phase before it, as by `down` and `deployStack`. */
export async function failOnCrashes(run: PhaseRun): Promise<void> {
  const { session, context } = run;
  const reported = context.ledger.record.crashed;
  if (reported === undefined || session.actions.length > 0) return;
  // Teardown's other tasks say so when the platform does not answer.
  const crashes = (await unexcused(run).catch(() => [])).filter(({ service }) => !reported.includes(service));
  if (crashes[0] === undefined) return;
  const service = knowsLaunchSecrets(context) ? crashes[0].service : undefined;
  throw new Failure(crashes.map(describe).join("\n"), { service, help: HELP, at: ["phases", "launch"] });
}

async function unexcused({ session: { stack }, context }: PhaseRun): Promise<Crash[]> {
  const crashes = stack === undefined ? [] : await crashesOf(stack);
  for (const crash of crashes.filter(({ service }) => mayFail(context, service)))
    context.journal.warn(`${describe(crash)}, which launch.mayFail allows`);
  return crashes.filter(({ service }) => !mayFail(context, service));
}

async function failureOf({ session, context }: PhaseRun, crash: Crash): Promise<Partial<ActionResult>> {
  const { service, at: until } = crash;
  const log = await endOfLog(context, session.stack, service, until === undefined ? undefined : { until });
  // Earlier errors depend on which tests ran, so they must not tell one crash from another.
  const end = lastLines(foldTraces(log), SHOWN.lines);
  const text = (await import("../../actions/failure.js")).causeInLog(context, end);
  return {
    status: "fail",
    reason: `${describe(crash)}; ${HELP}`,
    signature: fingerprint([crash.how, text]),
    failure: { text, ending: fingerprint([crash.how]) },
    source: context.loaded.locate(["phases", "launch"]),
    logTail: asTail(service, log),
  };
}

function describe({ service, how }: Crash): string {
  return `service ${service} ${how}`;
}
