import { mkdir, open } from "node:fs/promises";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { RunInfo } from "../context.js";
import { messageOf } from "../errors.js";
import { mayFail, SIGNAL_CODES } from "../providers/crashes.js";
import type { Instance, LogOptions, Stack } from "../providers/provider.js";
import { excerpt, LastBytes, lastLines, tellsOfFault } from "../result/excerpt.js";
import type { ActionResult, PhaseResult } from "../result/schema.js";
import { followKeptSecrets } from "./known-secrets.js";

type LogTail = PhaseResult["logTail"];

export const SHOWN = { lines: 20, characters: 4_000 };
/** For each service but the one that a failure points to. */
const SHOWN_OF_OTHERS = { lines: 10, characters: 2_000 };
const MOST_OTHERS = 3;
/** How much of a log's end is searched for the cause. */
const SEARCHED = { lines: 1000, bytes: 256 * 1024 };
/** A longer log is kept as its start and its end, each this long. All of it is searched for secrets. */
const KEPT_HALF_BYTES = 8 * 1024 * 1024;

/** Saves each service's log in the run's folder. Resolves to the secrets that each held. */
export async function saveLogs(context: RunInfo, stack: Stack): Promise<Map<string, ReadonlySet<string>>> {
  const folder = join(context.place.folder, "logs");
  await mkdir(folder, { recursive: true });
  const save = async (service: string): Promise<[string, ReadonlySet<string>]> => {
    const file = await open(join(folder, `${encodeURIComponent(service)}.log`), "w");
    const found = new Set<string>();
    const end = new LastBytes(KEPT_HALF_BYTES);
    let written = 0;
    try {
      for await (const chunk of redactedLog(context, stack, service, { signal: context.signal }, found)) {
        if (written >= KEPT_HALF_BYTES) end.add(chunk);
        else written += (await file.write(chunk)).bytesWritten;
      }
      if (end.dropped > 0) await file.write(`\n[${end.dropped} bytes left out]\n`);
      await file.writev(end.chunks);
    } catch (error) {
      throw new Error(`could not save the log of ${service}: ${messageOf(error)}`);
    } finally {
      await file.close();
    }
    return [service, found];
  };
  return new Map(await Promise.all(Object.keys(stack.layout.services).map(save)));
}

/** What a service's log says of why it failed. Undefined when there is nothing to show. */
export async function logTail(context: RunInfo, stack: Stack | undefined, service: string): Promise<LogTail> {
  return asTail(service, await endOfLog(context, stack, service));
}

export function asTail(service: string, log: string, room = SHOWN): LogTail {
  return log === "" ? undefined : { service, text: excerpt(log, room) };
}

/** For a failed action: the log of the service that it called, and of others that are down or logged an error meanwhile. */
export async function logsOfFailure(
  context: RunInfo,
  stack: Stack,
  { service: called, startedAt = "" }: ActionResult,
  { withOthers }: { withOthers: boolean },
): Promise<Pick<ActionResult, "logTail" | "otherLogs">> {
  const since = Date.parse(startedAt) / 1000;
  const look = async (service: string): Promise<{ service: string; log: string; isDown: boolean }> => {
    const [instances, recent] = await Promise.all([
      stack.observe(service).catch(() => []),
      endOfLog(context, stack, service, { since, tail: SEARCHED.lines }),
    ]);
    const isDown = instances.some(hasCrashed) && (service === called || !mayFail(context, service));
    if (isDown) return { service, isDown, log: await endOfLog(context, stack, service) };
    if (tellsOfFault(recent)) return { service, isDown, log: recent };
    // Only the end, since an error from long before the action would mislead.
    const end = service === called ? await endOfLog(context, stack, service) : "";
    return { service, isDown, log: lastLines(end, SHOWN.lines) };
  };
  const services = Object.keys(stack.layout.services).filter((service) => withOthers || service === called);
  const looks = await Promise.all(services.map(look));
  const own = looks.find(({ service }) => service === called);
  const others = looks
    .filter((each) => each !== own)
    .sort((a, b) => Number(b.isDown) - Number(a.isDown))
    .flatMap(({ service, log }) => asTail(service, log, SHOWN_OF_OTHERS) ?? []);
  return {
    logTail: own && asTail(own.service, own.log),
    otherLogs: others.length > 0 ? others.slice(0, MOST_OTHERS) : undefined,
  };
}

/** Redacted. Empty when it cannot be read: the failure that it would explain is reported all the same. */
export async function endOfLog(
  context: RunInfo,
  stack: Stack | undefined,
  service: string,
  part: LogOptions = { tail: SEARCHED.lines },
): Promise<string> {
  if (stack === undefined || !Object.hasOwn(stack.layout.services, service)) return "";
  const end = new LastBytes(SEARCHED.bytes);
  try {
    for await (const chunk of redactedLog(context, stack, service, { ...part, signal: context.signal })) end.add(chunk);
  } catch {
    return "";
  }
  return stripVTControlCharacters(Buffer.concat(end.chunks).subarray(-SEARCHED.bytes).toString()).trimEnd();
}

function hasCrashed({ status, exitCode = 0, outOfMemory }: Instance): boolean {
  return status === "restarting" || outOfMemory === true || (exitCode !== 0 && !SIGNAL_CODES.includes(exitCode));
}

export async function* redactedLog(
  context: RunInfo,
  stack: Stack,
  service: string,
  options: LogOptions,
  found = new Set<string>(),
): AsyncGenerator<Buffer> {
  const redacting = context.redactor.stream();
  const learnKept = followKeptSecrets(context);
  for await (const chunk of stack.logs(service, options)) {
    if (options.follow) {
      // Another command may have restarted the service with a new `.env`, or sent it a new token.
      context.secrets.refresh();
      learnKept();
    }
    yield redacting.push(chunk);
  }
  yield redacting.end();
  for (const name of redacting.found) found.add(name);
}
