import type { ActiveCall } from "../../../call.js";
import { inSeconds, withDeadline } from "../../../deadline.js";
import { NoAnswer } from "../../../errors.js";
import type { Unmet } from "../../../expect/unmet.js";
import type { Output } from "../../../output/output.js";
import { parseJson, type Reply } from "../../../reply.js";
import { errorsIn, type GraphqlErrors, isReply } from "../graphql.js";
import type { Read } from "../reply.js";
import { GRACE_MS } from "./format.js";
import { StreamJudge } from "./judge.js";
import type { Unit } from "./parts.js";

/** An HTTP body or a WebSocket that is still open. */
export interface Source {
  body: Output;
  startedAt: number;
  unit: Unit;
  isGraphql: boolean;
  /** It may not end without a GraphQL reply. */
  mustReply?: boolean;
  /** It is known or expected to end, so it is read to that end. */
  ends: boolean;
  /** Seconds after which what has come is all that counts. */
  listen: number | undefined;
  isReady?(): boolean;
  isInMessage?(): boolean;
  stop(): void;
  reply(durationMs: number, read: Read): Reply;
}

/** `decided`: nothing that follows can change the verdict. */
type Ending = "ended" | "listened" | "decided" | "timeout";

/** Searching all the text for each chunk would be quadratic, so it gets a head start and then a share of the time. */
const SEARCH = { freeMs: 20, share: 0.1 };

/** Decides when enough of a stream has come, and gives its verdict. */
export class Watch {
  private readonly judge: StreamJudge;
  private readonly errors: string[] | undefined;
  private readonly wantsError: boolean;
  private readonly openedAt = performance.now();
  private heardAt = this.openedAt;
  private searchedMs = 0;
  private isStarted = false;
  private hasReplied = false;
  private endsWithMessage = false;
  private ending: Ending | undefined;
  private failure: unknown;
  private onFinish = (): void => {};
  private timer: NodeJS.Timeout | undefined;
  private laterCheck: NodeJS.Timeout | undefined;

  constructor(
    private readonly active: ActiveCall,
    private readonly source: Source,
  ) {
    this.judge = new StreamJudge(active, source.body, source.unit);
    this.errors = source.isGraphql ? [] : undefined;
    this.wantsError = Boolean(active.call.expect?.error ?? active.call.also?.error);
  }

  /** One message, which is already in the body. */
  take(message: string): void {
    if (this.ending || !this.source.body.isWhole) return;
    this.guarded(() => {
      if (this.errors) {
        const { value } = parseJson(message);
        for (const error of errorsIn(value)) this.errors.push(error);
        this.hasReplied ||= this.errors.length > 0 || isReply(value);
      }
      this.judge.take(message);
      if (this.endsWithMessage) this.finish("decided");
    });
  }

  /** From now on it may be left. Everything has been sent. */
  start(): void {
    const { listen, ends, unit } = this.source;
    this.isStarted = true;
    this.guarded(() => {
      const isRefused = this.judge.unmetOfHead(this.reply(0)).some(({ key }) => key === "status");
      const isIdle = unit !== "text" && !ends && !this.isAsked;
      if (listen !== undefined) {
        // The wait for an ordinary body to end counts.
        const waitedMs = unit === "text" ? Math.min(this.graceMs, listen * 1000) : 0;
        this.timer = setTimeout(() => this.finish("listened"), listen * 1000 - waitedMs);
      } else if (isRefused || isIdle) this.timer = setTimeout(() => this.finish("decided"), this.graceMs);
    });
    this.look();
  }

  /** More has come. */
  check(): void {
    if (this.isAsked) this.heardAt = performance.now();
    if (!this.laterCheck) this.look();
  }

  async until(ended: Promise<void>, leftMs: number): Promise<Reply> {
    const broke = (error: unknown): void => {
      this.decide();
      this.finish("ended", error);
    };
    ended.then(() => this.finish("ended"), broke);
    const finished = new Promise<void>((resolve) => {
      this.onFinish = resolve;
      if (this.ending) resolve();
    });
    await withDeadline(this.active.caller.context.signal, leftMs, () => finished).catch((error: unknown) => {
      this.decide();
      this.finish("timeout", error instanceof NoAnswer ? undefined : error);
    });
    if (this.failure) throw this.failure;

    const reply = this.reply((this.ending === "ended" ? performance.now() : this.heardAt) - this.source.startedAt);
    const verdict = this.judge.unmet(reply, this.ending === "ended" || this.ending === "listened");
    return Object.assign(reply, { verdict: this.ending === "timeout" && verdict.length === 0 ? [this.open] : verdict });
  }

  private get graceMs(): number {
    return Math.min(GRACE_MS, this.active.timeoutMs / 2);
  }

  private get isAsked(): boolean {
    return this.judge.asksOfBody || this.wantsError;
  }

  /** Why a stream that met every key so far still fails. */
  private get open(): Unmet {
    const { listen, ends, unit, isGraphql } = this.source;
    const { needsEnd } = this.judge;
    const expected = `an end within ${inSeconds(this.active.timeoutMs)}`;
    let help = needsEnd ? `\`${needsEnd}\` is about all of it, so set \`listen\` to the seconds that count` : "";
    if (!ends && unit === "text" && needsEnd !== "not") help = "if it is endless, set `stream: true`";
    if (ends && isGraphql && !needsEnd) help = "if it is a subscription, set `stream: true`";
    if (listen !== undefined) help = "`listen` needs a longer `timeout`";
    return { key: "timeout", expected, actual: `a stream that is still open${help && `; ${help}`}` };
  }

  private look(): void {
    this.laterCheck = undefined;
    if (this.ending) return;
    const now = performance.now();
    const earlyMs = (this.searchedMs - SEARCH.freeMs) / SEARCH.share - (now - this.openedAt);
    if (earlyMs > 0) this.laterCheck = setTimeout(() => this.look(), earlyMs);
    else this.decide();
    this.searchedMs += performance.now() - now;
  }

  /** Looks at once, as when no more will come. */
  decide(): void {
    const { judge, source } = this;
    this.guarded(() => {
      if (judge.isRefuted || (this.errors?.length && !this.wantsError)) return this.finish("decided");
      if (!this.isStarted || !this.isAsked || source.ends || source.listen !== undefined || judge.needsEnd) return;
      if (!judge.holds() || source.isReady?.() === false) return;
      if (this.wantsError && judge.unmetOfHead(this.reply(0)).some(({ key }) => key === "error")) return;
      if (judge.hasMessage || !source.isInMessage?.()) return this.finish("decided");
      // Later steps read the message that the text stands in, so it gets a moment to end.
      this.endsWithMessage = true;
      this.timer ??= setTimeout(() => this.finish("decided"), this.graceMs);
    });
  }

  /** A rule may throw, as for a placeholder with no value, and these run in a socket's handlers. */
  private guarded(work: () => void): void {
    try {
      if (!this.ending) work();
    } catch (error) {
      this.finish("ended", error);
    }
  }

  private finish(ending: Ending, failure?: unknown): void {
    if (this.ending) return;
    this.ending = ending;
    this.failure = failure;
    clearTimeout(this.timer);
    clearTimeout(this.laterCheck);
    this.source.stop();
    this.onFinish();
  }

  private reply(durationMs: number): Reply {
    return this.source.reply(durationMs, { value: this.judge.value, errors: this.graphqlErrors });
  }

  private get graphqlErrors(): GraphqlErrors | undefined {
    if (this.errors && !this.source.body.isWhole) return "unread";
    return this.source.mustReply && this.ending === "ended" && !this.hasReplied ? "other" : this.errors;
  }
}
