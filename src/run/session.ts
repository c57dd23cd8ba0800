import { readFileSync } from "node:fs";
import { type Caller, openCaller } from "../actions/caller.js";
import type { Checker, RunFacts } from "../checks/checker.js";
import { parseManifest } from "../manifest/load.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { testsFromHost } from "../manifest/uses.js";
import type { Ledger, RunPaths } from "../ownership/record.js";
import { claimScratch, copyManifest, manifestCopyPath } from "../ownership/scratch.js";
import type { Watchdog } from "../ownership/watchdog.js";
import { findLive, type LiveStack } from "../platforms/docker/live/find.js";
import type { Provider, Stack } from "../providers/provider.js";
import { chooseProvider } from "../providers/registry.js";
import { createContext, type OwnedContext } from "./context.js";
import { secretMarks } from "./known-secrets.js";
import type { AttemptOptions } from "./options.js";
import { PhaseResults } from "./phase-results.js";

/** One process's hold on a run: from `open` or `attach` to `close`. `acquire`, `test` and `teardown` work on it. */
export class Session {
  readonly startedAt = new Date();
  readonly context: OwnedContext;
  readonly caller: Caller;
  readonly phases: PhaseResults;
  readonly seen: RunFacts;
  stack: Stack | undefined;
  /** The removal of what dead runs left, which goes on beside this run. */
  sweeping: Promise<unknown> | undefined;
  private live: Promise<LiveStack> | undefined;
  private providing: Promise<Provider | undefined> | undefined;
  private inspecting: Promise<Checker> | undefined;

  private constructor(
    loaded: LoadedManifest,
    ledger: Ledger,
    readonly options: AttemptOptions,
    private readonly watchdog?: Watchdog,
  ) {
    this.context = createContext(loaded, ledger, options);
    this.seen = { emitted: ledger.record.emitted, ownFiles: options.ownFiles };
    this.phases = new PhaseResults(this.context, () => this.stack);
    const live = (): Promise<LiveStack> => {
      this.live ??= findLive(this.context);
      return this.live;
    };
    this.caller = openCaller(this.context, { stack: () => this.stack, live });
  }

  /** Takes the slot. From here on, the watchdog cleans up if this process dies. */
  static async open(loaded: LoadedManifest, place: RunPaths, options: AttemptOptions): Promise<Session> {
    const { ledger, watchdog } = await claimScratch(place, options.env ?? process.env);
    options.onScratch?.(place.scratch);
    copyManifest(place.scratch, loaded.text);
    const session = new Session(loaded, ledger, options, watchdog);
    ledger.update((record) => Object.assign(record, { secretMarks: secretMarks(session.context) }));
    return session;
  }

  /** Takes up a run that another process started. Without `loaded`, its manifest is the one it was launched with. */
  static attach(ledger: Ledger, options: AttemptOptions, loaded = launchedManifest(ledger)): Session {
    return new Session(loaded, ledger, options);
  }

  /** Takes hold of the stack that is on record, if there is one. */
  async attachStack(): Promise<void> {
    const { layout } = this.context.ledger.record;
    if (layout !== undefined) this.stack = await (await this.provider())?.attach(this.context, layout);
  }

  /** Whether something on the host will dial the stack by the ports in its own files. */
  get testsFromHost(): boolean {
    return this.options.command !== undefined || testsFromHost(this.context.loaded.manifest);
  }

  announce(): void {
    const { journal, place, loaded } = this.context;
    const { repo, slot, profile } = place;
    journal.emit("run.start", `${repo}, slot ${slot}`, { payload: { slot, profile } });
    for (const { file, line, message } of loaded.warnings) journal.warn(`${file}:${line}: ${message}`);
  }

  provider(): Promise<Provider | undefined> {
    this.providing ??= chooseProvider(this.context, this.options);
    return this.providing;
  }

  /** Starts watching the live stack when first asked for. */
  inspector(): Promise<Checker> {
    this.inspecting ??= import("../checks/checker.js").then(({ openChecker }) => openChecker(this.caller));
    return this.inspecting;
  }

  /** Lets go of everything that this process holds. Removes nothing. */
  async close(): Promise<void> {
    this.stack?.detach();
    (await this.inspecting?.catch(() => undefined))?.close();
    await Promise.all([this.caller.close(), this.sweeping]);
    await Promise.all([this.context.close(), this.watchdog?.dismiss()]);
  }
}

function launchedManifest({ record: { place } }: Ledger): LoadedManifest {
  return parseManifest(readFileSync(manifestCopyPath(place.scratch), "utf8"), { file: place.manifest, src: place.src });
}
