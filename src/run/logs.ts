import { mkdir, open } from "node:fs/promises";
import { join } from "node:path";
import type { RunInfo } from "../context.js";
import { messageOf } from "../errors.js";
import type { LogOptions, Stack } from "../providers/provider.js";
import { LastBytes, lastLines } from "../result/excerpt.js";
import type { PhaseResult } from "../result/schema.js";

const TAIL_LINES = 20;
const TAIL_BYTES = 4_000;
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

/** The end of a service's log, to show beside a failure. Undefined when there is nothing to show. */
export async function logTail(
  context: RunInfo,
  stack: Stack | undefined,
  service: string,
  until?: number,
): Promise<PhaseResult["logTail"]> {
  if (stack === undefined || !Object.hasOwn(stack.layout.services, service)) return undefined;
  const end = new LastBytes(TAIL_BYTES);
  try {
    // More lines than are shown, so that a secret of many lines is seen whole.
    const part = until === undefined ? { tail: 200 } : { until };
    for await (const chunk of redactedLog(context, stack, service, { ...part, signal: context.signal })) end.add(chunk);
  } catch {
    return undefined;
  }
  const text = lastLines(Buffer.concat(end.chunks).subarray(-TAIL_BYTES).toString().trimEnd(), TAIL_LINES);
  return text === "" ? undefined : { service, text };
}

export async function* redactedLog(
  { redactor }: RunInfo,
  stack: Stack,
  service: string,
  options: LogOptions,
  found = new Set<string>(),
): AsyncGenerator<Buffer> {
  const redacting = redactor.stream();
  for await (const chunk of stack.logs(service, options)) yield redacting.push(chunk);
  yield redacting.end();
  for (const name of redacting.found) found.add(name);
}
