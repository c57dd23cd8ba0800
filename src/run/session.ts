import { existsSync } from "node:fs";
import { type Caller, openCaller } from "../actions/caller.js";
import type { ActionQueue } from "../actions/queue.js";
import type { Checker } from "../checks/checker.js";
import type { RunFacts } from "../checks/context.js";
import { manifestFromSources } from "../manifest/load.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Action } from "../manifest/schema/actions.js";
import { testsFromHost } from "../manifest/uses.js";
import { type Ledger, type RunPaths, recordPath } from "../ownership/record.js";
import { release } from "../ownership/release.js";
import { claimScratch, launchedSources } from "../ownership/scratch.js";
import { startWatchdog, takeDownCommand, type Watchdog } from "../ownership/watchdog.js";
import type { LiveStack } from "../platforms/live.js";
import { stackPlatform } from "../platforms/registry.js";
import type { Provider, Stack } from "../providers/provider.js";
import { chooseProvider, recordProviders, restoreProviders } from "../providers/registry.js";
import type { ActionResult } from "../result/schema.js";
import type { SessionContext } from "./context.js";
import { createContext } from "./context.js";
import { secretMarks } from "./known-secrets.js";
import type { AttemptOptions } from "./options.js";
import { PhaseResults } from "./phases/results.js";

/** One process's part in a run, from `open` or `attach` to `close`. It holds what one phase leaves for the next. */
export class Session {
  readonly startedAt = new Date();
  readonly context: SessionContext;
  readonly caller: Caller;
  readonly phases: PhaseResults;
  readonly facts: RunFacts;
  /** What kept the run from its platform or its ports, for setup to report. */
  unclaimed: { error: unknown } | undefined;
  /** `connection.emit` as it was before the launch. */
  emitStamp: string | undefined;
  /** When the provider was asked to launch. */
  launchedAtMs: number | undefined;
  stack: Stack | undefined;
  /** The actions that the test phase runs, and their results by name. */
  actions: Action[] = [];
  /** Where it takes them from, when other stacks take some too. */
  queue: ActionQueue | undefined;
  readonly results = new Map<string, ActionResult>();
  /** The results of the tests that services fail by crashing. */
  readonly crashTests: ActionResult[] = [];
  /** The removal of what dead runs left, which goes on beside this run. */
  sweeping: Promise<unknown> | undefined;
  /** After an interrupt, the removal of the stack, which goes on beside the teardown commands. */
  clearing: Promise<unknown> | undefined;
  /** What teardown could not remove. */
  remaining: string[] = [];
  private providing: Promise<Provider | undefined> | undefined;
  private checking: Promise<Checker> | undefined;

  private constructor(
    loaded: LoadedManifest,
    ledger: Ledger,
    readonly options: AttemptOptions,
    private watchdog?: Watchdog,
  ) {
    this.context = createContext(loaded, ledger, options);
    this.facts = { emitted: ledger.record.emitted, ownFiles: options.ownFiles };
    this.phases = new PhaseResults(this.context.journal, () => this.stack);
    this.caller = this.callerUntil(this.context.signal);
  }

  /** Takes the slot. From here on, the watchdog cleans up if this process dies. */
  static async open(loaded: LoadedManifest, place: RunPaths, options: AttemptOptions): Promise<Session> {
    const { ledger, watchdog } = await claimScratch(place, options.env ?? process.env, loaded.sources);
    options.onScratch?.(place.scratch);
    const session = new Session(loaded, ledger, options, watchdog);
    ledger.update((record) =>
      Object.assign(record, { secretMarks: secretMarks(session.context), providers: recordProviders(loaded) }),
    );
    return session;
  }

  /** Takes up a run that another process started. Without `loaded`, its manifest is the one it was launched with. */
  static attach(ledger: Ledger, options: AttemptOptions, loaded = launchedManifest(ledger, options)): Session {
    return new Session(loaded, ledger, options);
  }

  /** For an attached session that is about to tear down: the watchdog finishes that if this process does not. */
  guardTeardown(): void {
    const { record } = this.context.ledger;
    this.watchdog ??= startWatchdog(record.place.scratch, this.options.env ?? process.env, takeDownCommand(record));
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
    this.providing ??= chooseProvider(this.context);
    return this.providing;
  }

  /** Starts watching the live stack when first asked for. */
  checker(): Promise<Checker> {
    const { context, facts } = this;
    this.checking ??= import("../checks/checker.js").then(({ Checker }) =>
      Checker.open(context, stackPlatform(context.loaded), facts),
    );
    return this.checking;
  }

  /** A caller whose calls this signal ends. Close it after use. */
  callerUntil(signal: AbortSignal): Caller {
    const context = this.context.until(signal);
    let finding: Promise<LiveStack> | undefined;
    const live = (): Promise<LiveStack> => {
      finding ??= context.findLive();
      return finding;
    };
    return openCaller(context, { stack: () => this.stack, live });
  }

  /** Removes what the run made, for a run that has no teardown phase to report it in. */
  async release(): Promise<void> {
    await this.caller.close();
    const remaining = await release(this.context.ledger.record, this.context);
    if (remaining.length > 0) this.context.journal.warn(`could not remove ${remaining.join("; ")}`);
  }

  /** Closes this process's streams and connections. Removes nothing. */
  async close(): Promise<void> {
    this.stack?.detach();
    (await this.checking?.catch(() => undefined))?.close();
    await Promise.all([this.caller.close(), this.sweeping]);
    const isUnfinished = this.context.signal.aborted && existsSync(recordPath(this.context.place.scratch));
    await Promise.all([this.context.close(), isUnfinished ? this.watchdog?.handOver() : this.watchdog?.dismiss()]);
  }
}

export function launchedManifest({ record }: Ledger, options: AttemptOptions): LoadedManifest {
  const { place } = record;
  const providers = restoreProviders(record.providers, options.providers);
  return manifestFromSources(launchedSources(place), {
    file: place.manifest,
    src: place.src,
    providers,
  });
}
