import { closeSync, openSync, writeSync } from "node:fs";
import { relative, resolve } from "node:path";
import { messageOf } from "../errors.js";
import { interruptSignal } from "../host/interrupt.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { terminalReport } from "../report/terminal.js";
import type { RunEvent, RunResult } from "../result/schema.js";
import type { FinishedRun } from "../run/finish.js";
import type { AttemptOptions } from "../run/options.js";
import { printJson, type RunFlags } from "./command.js";
import { showProgress, wantsColor } from "./progress.js";
import { type OutputFile, prepareOutput, saveOutput, writable } from "./save.js";

/** Calls `use` with the options that the flags ask for, showing progress and turning signals into an interrupt. */
export async function running<T>(flags: RunFlags, use: (options: AttemptOptions) => Promise<T>): Promise<T> {
  const { profile, slot, workdir, runClass, commit, branch, only, shard, concurrency, keep, fresh } = flags;
  // Found out now, not after the run.
  if (flags.output !== undefined) prepareOutput(resultFile(flags.output), flags.events ? [flags.events] : []);
  const events = flags.events === undefined ? undefined : openEvents(flags.events);
  const progress = showProgress(process.stderr);
  const command = flags.command && (await import("./foreground.js")).foregroundCommand(flags.command, progress, flags);
  try {
    return await use({
      command,
      ...{ profile, slot, workdir, runClass, commit, branch, only, shard, concurrency, keep, fresh },
      params: flags.param,
      tags: flags.tag,
      noStack: flags.stack === false,
      keepMinutes: flags.keepFor,
      ownFiles: [flags.events, flags.output].flatMap((file) => (file === undefined ? [] : [resolve(file)])),
      signal: interruptSignal(),
      onEvent(event) {
        events?.write(event);
        progress.show(event);
      },
    });
  } finally {
    progress.end();
    events?.close();
  }
}

/** Writes --output and prints the run. The report goes to stderr when JSON or a command's own output has stdout. */
export function present({ result, folder }: FinishedRun, flags: RunFlags, loaded?: LoadedManifest): void {
  const stream = reportStream(flags);
  // The command's output is on the screen already.
  const actions = result.actions.map((it) => (flags.command ? { ...it, expected: undefined, actual: undefined } : it));
  const options = { color: wantsColor(stream), folder: shownPath(folder), source: loaded?.sources };
  stream.write(
    terminalReport(
      loaded?.inferred ? pointingToInit({ ...result, actions, manifest: undefined }) : { ...result, actions },
      options,
    ),
  );
  const isGuarded = flags.command && JSON.stringify([result.phases, result.actions]).includes("isolate: false");
  if (isGuarded && result.verdict !== "pass")
    stream.write("For a command after --, `isolate: false` is --no-isolate.\n");
  writeOutput(flags.output, result);
  if (flags.json && flags.watch) console.log(JSON.stringify(result));
  else if (flags.json) printJson(result);
}

export function reportStream({ json, command }: RunFlags): NodeJS.WriteStream {
  return json || command ? process.stderr : process.stdout;
}

/** With no manifest, there is no line to point to and no place for the line that a refusal asks for. */
function pointingToInit(result: RunResult): RunResult {
  const hint = "`testenv init --no-workflow` writes a manifest to put that in";
  const phases = result.phases.map((it) => ({
    ...it,
    source: undefined,
    help: it.help && `${it.help}\n${hint}`,
  }));
  return { ...result, phases };
}

export function writeOutput(file: string | undefined, result: RunResult, inputs?: string[]): void {
  if (file !== undefined) saveOutput(resultFile(file), `${JSON.stringify(result, undefined, 2)}\n`, inputs);
}

export function shownPath(path: string): string {
  const fromHere = relative(process.cwd(), path);
  return fromHere.startsWith("..") ? path : fromHere;
}

function resultFile(path: string): OutputFile {
  return { flag: "--output", path, holds: "a result" };
}

function openEvents(path: string): { write(event: RunEvent): void; close(): void } {
  prepareOutput({ flag: "--events", path, holds: "a list of events" });
  const descriptor = writable("--events", () => openSync(path, "w"));
  let isBroken = false;
  return {
    write(event) {
      try {
        if (!isBroken) writeSync(descriptor, `${JSON.stringify(event)}\n`);
      } catch (error) {
        // A full disk must not stop the run short of its teardown.
        isBroken = true;
        console.error(`warning: the file of --events ends here: ${messageOf(error)}`);
      }
    },
    close: () => closeSync(descriptor),
  };
}
