import { mkdirSync, mkdtempSync, readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CacheEntry, JobCache } from "../../context.js";
import { messageOf } from "../../errors.js";
import { bundledFile } from "../../host/bundle.js";
import { Programs } from "../../host/programs.js";
import { testsBranch } from "../checkout.js";
import { asPlainText } from "../log.js";
import type { Step } from "../step.js";

const PREFIX = "testenv-";
/** A call may take as long as it needs, but not stand still for longer than this. */
const STALL_MS = 15_000;
/** These events have a part of the cache to themselves, which no other branch reads. */
const CHANGE_EVENTS = ["pull_request", "merge_group"];

/** GitHub's cache. After one failure it is left alone for the rest of the job. */
export class ActionsCache implements JobCache {
  readonly savesFor: JobCache["savesFor"];
  private readonly folder = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), "testenv-cache-"));
  private readonly restored = new Map<string, Promise<CacheEntry | undefined>>();
  /** By name, the folder in which an entry waits for its upload. */
  private readonly unsent = new Map<string, string | undefined>();
  private failure: string | undefined;

  constructor(private readonly step: Step) {
    const { trigger, checkout } = step;
    // Other events, such as pull_request_target, write to the default branch's part, whatever code they run.
    if (CHANGE_EVENTS.includes(trigger.event)) this.savesFor = "change";
    else if (testsBranch(trigger, checkout)) this.savesFor = "branch";
    const { ACTIONS_RUNTIME_TOKEN, ACTIONS_RESULTS_URL, ACTIONS_CACHE_URL } = process.env;
    if (!ACTIONS_RUNTIME_TOKEN || !(ACTIONS_RESULTS_URL || ACTIONS_CACHE_URL))
      this.failure = "this runner has no cache service";
  }

  restore(names: string[]): Promise<CacheEntry | undefined> {
    const fetch = async (): Promise<CacheEntry | undefined> => {
      const home = this.newHome();
      const key = await this.call(home, ["restore", ...names.map((name) => `${PREFIX}${name}-`)]);
      return key ? { name: key.slice(PREFIX.length, key.lastIndexOf("-")), folder: join(home, "entry") } : undefined;
    };
    const entry = this.restored.get(names.join()) ?? fetch();
    this.restored.set(names.join(), entry);
    return entry;
  }

  async save(name: string, fill: (folder: string) => Promise<boolean>): Promise<void> {
    if (this.savesFor === undefined || this.failure !== undefined || this.unsent.has(name)) return;
    this.unsent.set(name, undefined);
    const home = this.newHome();
    mkdirSync(join(home, "entry"));
    if (await fill(join(home, "entry"))) this.unsent.set(name, home);
  }

  /** Uploads what was saved, and says what became of it. It never throws. */
  async close(): Promise<void> {
    const { trigger, signal } = this.step;
    const uploads = [...this.unsent].map(async ([name, home]): Promise<string[]> => {
      if (home === undefined || signal.aborted) return [];
      // Entries cannot change, so a newer one takes over. The jobs of one run race for its key, and one uploads.
      const key = `${PREFIX}${name}-${trigger.runId}.${trigger.attempt}`;
      if (await this.call(home, ["look", key])) return [`another job has saved ${key}`];
      const isSaved = await this.call(home, ["save", key]);
      return isSaved
        ? [`saved ${key}`]
        : this.failure
          ? []
          : [`${key} was not saved: another job is at it, or the cache is read-only`];
    });
    const lines = (await Promise.all(uploads)).flat();
    if (this.savesFor === undefined)
      lines.push(`nothing is saved under ${trigger.event} with this checkout, since other runs would trust it`);
    if (this.failure !== undefined) lines.push(`the job went on without it: ${this.failure}`);
    await asPlainText((print) => {
      for (const line of lines) print(`cache: ${line}`);
    });
    await rm(this.folder, { recursive: true, force: true }).catch(() => {});
  }

  private newHome(): string {
    return mkdtempSync(join(this.folder, "call-"));
  }

  /** Resolves to the key that the client found or saved. */
  private async call(home: string, args: string[]): Promise<string | undefined> {
    if (this.failure !== undefined) return undefined;
    const stalled = new AbortController();
    let [sent, last] = ["", { progress: "", at: Date.now() }];
    const watch = setInterval(() => {
      const progress = `${sent} ${bytesIn(home)}`;
      if (progress !== last.progress) last = { progress, at: Date.now() };
      else if (Date.now() - last.at > STALL_MS) stalled.abort(new Error(`it stood still for ${STALL_MS / 1000} s`));
    }, 500);
    try {
      const { stdout, stderr, exitCode } = await new Programs().capture({
        file: process.execPath,
        args: [bundledFile("index.js"), "__cache", ...args],
        cwd: home,
        env: { ...(process.env as Record<string, string>), GITHUB_WORKSPACE: home, RUNNER_TEMP: home },
        signal: AbortSignal.any([this.step.signal, stalled.signal]),
        onOutput(chunk) {
          sent = /^(Sent|Received) \d+/m.exec(chunk.toString())?.[0] ?? sent;
        },
      });
      const [key, complaint] = [/^key=(.+)$/m, /^::(?:warning|error)::(.*)$/m].map((it) => it.exec(stdout)?.[1]);
      if (key === undefined && (complaint !== undefined || exitCode !== 0)) throw new Error(complaint ?? stderr.trim());
      return key;
    } catch (error) {
      // One broken entry says nothing of the service, and has to be replaced.
      const isBadEntry = args[0] === "restore" && !stalled.signal.aborted && /tar"? failed/.test(messageOf(error));
      if (!isBadEntry) this.failure ??= messageOf(error);
      return undefined;
    } finally {
      clearInterval(watch);
    }
  }
}

/** The client downloads, packs and unpacks in there. */
function bytesIn(folder: string): number {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
    return names.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  } catch {
    // A file went meanwhile.
    return -1;
  }
}
