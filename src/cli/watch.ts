import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type FileChange, isDuring, type Period, typeOfPath } from "../host/file-changes.js";
import { FileWatcher } from "../host/file-watcher.js";
import { interruptSignal } from "../host/interrupt.js";
import { realPath } from "../host/paths.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { Ledger, type RunPaths } from "../ownership/record.js";
import type { RunEvent } from "../result/schema.js";
import { NoStackError, tearDownKept } from "../run/attach.js";
import { testKept } from "../run/kept/commands.js";
import { readNote, sourceRoots } from "../run/kept/snapshot.js";
import { describeChanges } from "../run/kept/update.js";
import { selectActions } from "../run/selection.js";
import type { RunFlags } from "./command.js";
import { reportError } from "./errors.js";
import { EXIT } from "./exit.js";
import { currentManifest, keptRun, type Loader } from "./kept.js";
import { present, running } from "./running.js";

/** How many runs in a row may be started by what changed during the run before. Tests that write code would never end. */
const MOST_RERUNS = { edited: 5, other: 1 };
/** A service that takes longer than this to be ready may be waiting for a fix, as a development server does. */
const STUCK_MS = 2000;

/** Runs the tests now and after each change, until interrupted. A stack that it had to start goes with it. */
export async function watchTests(manifest: string | undefined, flags: RunFlags, load: Loader): Promise<number> {
  const signal = interruptSignal();
  const found = await keptRun({ slot: flags.slot, manifest }).catch((error: unknown) => {
    if (!(error instanceof NoStackError)) throw error;
  });
  const loaded = found ? currentManifest(found, manifest, load) : load(manifest);
  selectActions(loaded, { only: flags.command ? [] : flags.only, tags: flags.tag });
  const { place } = found?.record ?? (await launch(loaded, flags));
  const watcher = new FileWatcher();
  try {
    await new Watch(watcher, place, flags, (ledger) => currentManifest(ledger, manifest, load)).until(signal);
  } finally {
    watcher.close();
    const ledger = found ? undefined : Ledger.open(place.scratch);
    if (ledger) await running({}, (options) => tearDownKept(ledger, options));
  }
  return EXIT.interrupted;
}

/** One that fails to start stays, for the first run to report. */
async function launch(loaded: LoadedManifest, { slot }: RunFlags): Promise<{ place: RunPaths }> {
  const [{ start }, { leaveUp }] = await Promise.all([import("../run/start.js"), import("../run/leave-up.js")]);
  return running({ slot }, async (options) => {
    const launching = { ...options, mayReset: true, socketName: `${process.pid}w` };
    const { session } = await start(loaded, launching, { withStack: true });
    await leaveUp(session).finally(() => session.close());
    return session.context;
  });
}

class Watch {
  /** The files that have changed while nothing ran, which tests cannot have done. */
  private readonly edited = new Set<string>();
  /** The files that the tests seem to write. */
  private readonly written = new Set<string>();
  private reruns = 0;
  /** Git may ignore some, and some may lie outside the repo. */
  private manifestFiles: string[] = [];

  constructor(
    private readonly watcher: FileWatcher,
    private readonly place: RunPaths,
    private readonly flags: RunFlags,
    private readonly load: (ledger: Ledger) => LoadedManifest,
  ) {}

  async until(signal: AbortSignal): Promise<void> {
    const { watcher, place } = this;
    const follow = (): Promise<void> =>
      watcher.follow([...sourceRoots(place, readNote(place, "snapshot")?.sources), ...this.manifestFiles]);
    await follow();
    while (!signal.aborted) {
      const beganMs = Date.now();
      await this.run(signal, beganMs);
      const period: Period = [beganMs, Date.now()];
      if (signal.aborted) return;
      await follow();
      if (!this.isRerunDue(await watcher.take(period), period)) await this.awaitChange(signal);
    }
  }

  private async run(interrupt: AbortSignal, beganMs: number): Promise<void> {
    const { flags, place } = this;
    const ledger = await keptRun({ slot: place.slot });
    const [overtaken, over] = [new AbortController(), new AbortController()];
    const signal = AbortSignal.any([interrupt, overtaken.signal]);
    let looking: Promise<void> | undefined;
    const onEvent = ({ type, phase }: RunEvent): void => {
      if (phase !== "await_ready") return;
      if (type === "phase.start") looking ??= this.abortOnEdit(overtaken, over.signal, beganMs);
      if (type === "phase.end") over.abort();
    };
    try {
      const loaded = this.load(ledger);
      this.manifestFiles = [...loaded.sources.keys()].map((path) => realPath(resolve(loaded.src, path)));
      const run = await running(flags, (options) =>
        testKept(ledger, loaded, {
          ...options,
          signal,
          onEvent(event) {
            options.onEvent?.(event);
            onEvent(event);
          },
        }),
      );
      if (signal.aborted) return;
      present(run, flags, loaded);
    } catch (error) {
      if (!signal.aborted) reportError(error, false);
    } finally {
      over.abort();
      await looking;
    }
  }

  private async abortOnEdit(run: AbortController, over: AbortSignal, beganMs: number): Promise<void> {
    await sleep(STUCK_MS, undefined, { signal: over }).catch(() => {});
    while (!over.aborted) {
      const { changes } = await this.watcher.peek([beganMs, Date.now()]);
      const isEdited = changes.some((it) => this.isUsers(it)) && this.reruns < MOST_RERUNS.edited;
      if (isEdited && !over.aborted) return run.abort(new Error("the files changed"));
      await this.watcher.pause(over);
    }
  }

  /** For the changes since a run began. */
  private isRerunDue(changes: FileChange[], period: Period): boolean {
    const news = changes.filter(({ path, file }) => !this.written.has(path) || (file && !isDuring(file, period)));
    if (news.length === 0) return false;
    if (this.reruns++ < MOST_RERUNS[news.some((it) => this.isUsers(it)) ? "edited" : "other"]) return true;
    for (const { path } of news) this.written.add(path);
    console.error(`The tests seem to write ${describeChanges(this.place, news)}, so that starts no new run.`);
    return false;
  }

  private isUsers({ path, file }: FileChange): boolean {
    if (this.written.has(path)) return false;
    return this.edited.has(path) || (file?.isTracked === true && typeOfPath(path) === "program");
  }

  private async awaitChange(interrupt: AbortSignal): Promise<void> {
    const { stdin } = process;
    const keys = stdin.isTTY ? stdin : undefined;
    console.error(`\nWatching for changes. ${keys ? "Enter runs the tests again, and " : ""}Ctrl-C ends.`);
    const asked = new AbortController();
    const onKey = (): void => asked.abort();
    keys?.once("data", onKey).resume();
    const signal = AbortSignal.any([interrupt, asked.signal]);
    for (let changes: FileChange[] = []; changes.length === 0 && !signal.aborted; ) {
      await this.watcher.pause(signal);
      changes = await this.watcher.take();
      for (const { path } of changes) {
        this.edited.add(path);
        this.written.delete(path);
      }
    }
    keys?.off("data", onKey).pause();
    this.reruns = 0;
  }
}
