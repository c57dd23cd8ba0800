import type { Expectation } from "../../../../manifest/schema/expect.js";
import { renderText } from "../../../../manifest/template.js";
import type { ActiveCall } from "../../../call.js";
import { judge } from "../../../expect/judge.js";
import { TOO_LARGE } from "../../../expect/text.js";
import { listOf, type Unmet } from "../../../expect/unmet.js";
import { Output } from "../../../output/output.js";
import { unescapeJson } from "../../../output/unescape.js";
import { parseJson, Reply } from "../../../reply.js";
import { type Ban, type Parts, partsOf, type Unit } from "./parts.js";

/** Judges a stream by the ordinary rules of `expect`, each message once. */
export class StreamJudge {
  /** Of the call's `expect`, and of its sequence's. */
  private readonly parts: Parts[];
  private readonly bans: Ban[];
  private readonly needles: string[];
  private readonly has: Record<"text" | "some" | "none" | "whole", boolean>;
  /** Kept only when `expect` is about all of them. */
  private readonly messages: string[] = [];
  /** The messages that have JSON's escapes, without them. Kept only for `contains`. */
  private readonly unescaped: string[] = [];
  /** The first message that `some` holds of, or else the one that came nearest. */
  private best: { text: string; unmet: Unmet[]; distance: number } | undefined;
  /** The first that has every text of `contains`, or else the latest. */
  private found: { text: string; hasNeedles: boolean } | undefined;
  private forbidden: Unmet[] = [];
  private textHeld = false;

  constructor(
    private readonly active: ActiveCall,
    private readonly body: Output,
    private readonly unit: Unit,
  ) {
    const { expect, also } = active.call;
    const parts = (also ? [expect, also] : [expect]).map((each) => partsOf(each, unit));
    this.parts = parts;
    this.bans = parts.flatMap(({ bans }) => bans);
    this.needles = parts
      .flatMap(({ text }) => listOf(text.contains))
      .map((text) => renderText(text, active.values.scope));
    const has = (part: keyof Parts): boolean => this.keysOf(part).length > 0;
    this.has = { text: has("text"), some: has("some"), none: this.bans.length > 0, whole: has("whole") };
  }

  get asksOfBody(): boolean {
    return this.has.text || this.has.some || this.has.none || this.has.whole;
  }

  /** A key that cannot hold before the end. */
  get needsEnd(): string | undefined {
    return this.has.none ? "not" : this.keysOf("whole")[0];
  }

  get isRefuted(): boolean {
    return this.forbidden.length > 0;
  }

  /** Whether a message met what is asked, and not only the text as a whole. */
  get hasMessage(): boolean {
    return this.has.some || this.found?.hasNeedles === true;
  }

  /** What later steps read. */
  get value(): unknown {
    const chosen = this.has.some ? this.best : this.found;
    return chosen && parseJson(chosen.text).value;
  }

  take(text: string): void {
    const { needles } = this;
    if (this.has.whole) this.messages.push(text);
    const unescaped = this.active.needles.length > 0 ? unescapeJson(text) : undefined;
    if (unescaped !== undefined) this.unescaped.push(unescaped);
    if (!this.found?.hasNeedles) {
      const has = (needle: string): boolean => text.includes(needle) || unescaped?.includes(needle) === true;
      this.found = { text, hasNeedles: needles.length > 0 && needles.every(has) };
    }
    if (this.has.some && this.best?.distance !== 0) {
      const message = this.replyOf(text);
      const unmet = this.ask(message, ({ some }) => some);
      const distance = unmet.length * (message.isJson ? 1 : 1000);
      if (!this.best || distance < this.best.distance) this.best = { text, unmet, distance };
    }
    if (this.has.none && !this.isRefuted) this.forbidden = this.forbiddenIn(this.replyOf(text));
  }

  /** Whether what is asked of the text and of one message holds, whatever follows. */
  holds(): boolean {
    if (this.has.some && this.best?.distance !== 0) return false;
    this.textHeld ||= !this.has.text || this.parts.every(({ text }) => this.holdsOfStart(text));
    return this.textHeld;
  }

  unmetOfHead(reply: Reply): Unmet[] {
    return this.ask(reply, ({ head }) => head);
  }

  /** `isAll`: no more of the stream counts. */
  unmet(reply: Reply, isAll: boolean): Unmet[] {
    const head = this.unmetOfHead(reply);
    // The stream was left there, so what else it lacks is down to timing.
    if (this.isRefuted || head.some(({ key }) => key === "error")) return [...head, ...this.forbidden];
    const isList = isAll && this.has.whole && this.unit !== "text" && this.body.isWhole;
    const list = isList ? this.messages.map((text) => parseJson(text).value) : undefined;
    const all = this.replyOfAll(reply.durationMs, list);
    return [
      ...head,
      ...this.ask(all, ({ text }) => text),
      ...(isAll ? this.ask(all, ({ whole }) => whole) : []),
      ...(isList && this.keysOf("whole").includes("schema") ? this.brokenRecords() : []),
      ...this.unmetOfMessages(),
    ];
  }

  /** As text, one would meet every rule of a schema that is about objects. */
  private brokenRecords(): Unmet[] {
    const at = this.messages.findIndex((text) => text.startsWith("{") && !parseJson(text).isJson);
    return at < 0 ? [] : [{ key: "schema", expected: "JSON", actual: `message ${at + 1}, which is not valid JSON` }];
  }

  private unmetOfMessages(): Unmet[] {
    const isMissing = this.has.some && this.best?.distance !== 0;
    // Which message came nearest may differ from run to run, so the key does not tell.
    const unmet = { key: "message", expected: "a message" };
    if (!this.body.isWhole && (isMissing || this.has.none)) return [{ ...unmet, actual: TOO_LARGE, unseen: true }];
    if (!isMissing) return [];
    if (!this.best) return [{ ...unmet, actual: "none" }];
    return this.best.unmet.slice(0, 1).map(({ expected, actual }) => ({
      key: "message like it",
      expected: `a message with ${expected}`,
      actual: `none (the nearest: ${actual.replace(/^none: /, "")})`,
    }));
  }

  /** A message that lacks a field altogether does not go against `not`. */
  private forbiddenIn(message: Reply): Unmet[] {
    return this.bans.flatMap(({ banned, denied }) =>
      this.judge(message, banned).length === 0 ? this.judge(message, denied) : [],
    );
  }

  /** `$` and `\b` match where the text happens to be cut, so such a pattern is given only whole lines. */
  private holdsOfStart({ contains, matches }: Expectation): boolean {
    const all = this.replyOfAll(0);
    if (!/\$|\\b/i.test(matches ?? "")) return this.judge(all, { contains, matches }).length === 0;
    const text = this.body.text ?? "";
    const end = text.lastIndexOf("\n");
    if (end < 0 || this.judge(all, { contains }).length > 0) return false;
    return this.judge(this.replyOf(text.slice(0, end)), { matches }).length === 0;
  }

  private keysOf(part: keyof Parts): string[] {
    return this.parts.flatMap((parts) => Object.keys(parts[part])).filter((key) => key !== "field");
  }

  private ask(reply: Reply, pick: (parts: Parts) => Expectation): Unmet[] {
    const [expect, also] = this.parts.map(pick);
    return this.judge(reply, expect, also);
  }

  private judge(reply: Reply, expect?: Expectation, also?: Expectation): Unmet[] {
    return judge(reply, { ...this.active, call: { ...this.active.call, expect, also } });
  }

  private replyOfAll(durationMs: number, list?: unknown[]): Reply {
    return new BodyReply(this.body, durationMs, list, this.unescaped);
  }

  private replyOf(text: string): Reply {
    const output = new Output(this.active.caller.context, { needles: [], digest: false });
    output.push(Buffer.from(text));
    return new BodyReply(output, 0);
  }
}

/** Text with no status of its own. */
class BodyReply extends Reply {
  constructor(
    body: Output,
    durationMs: number,
    list?: unknown[],
    private readonly unescapedMessages: string[] = [],
  ) {
    super(body, durationMs, list);
  }

  override get unescaped(): string[] {
    return this.unescapedMessages.length > 0 ? this.unescapedMessages : super.unescaped;
  }

  unmet(): Unmet[] {
    return [];
  }

  fields(): Record<string, unknown> {
    return {};
  }

  signature(): undefined {}
}
