import { isNumber } from "../manifest/long-number.js";
import { formsOf, tellingLines } from "./forms.js";
import { type LikelySecret, partsOf } from "./likely.js";
import { Patterns, SHORTEST_PATTERN } from "./patterns.js";
import { type Mask, MaskingStream, type RedactingStream } from "./stream.js";

export type { RedactingStream };

/** A shorter value, such as `postgres`, cannot be told from ordinary text. */
export const SHORTEST_STRONG = 12;
/** A shorter secret is masked only as a whole word (`test`, but not `latest`), and a shorter cookie not at all. */
const SHORTEST_ANYWHERE = 6;

/** Fields of a RunResult that hold what a stack or a user wrote, in any shape. */
const FOREIGN_FIELDS = new Set(["actual", "expected", "meta", "params"]);
/** Fields of a RunResult that programs read. */
const STRUCTURAL_FIELDS = new Set(
  `resultVersion verdict runClass status skipped severity phase type check rule repo profile commit branch slot
  specVersion manifest file folder name action service only tags definition signature outcomes evidenceRef artifacts
  ts startedAt endedAt createdAt plainName formerName suite project invented dealt`.split(/\s+/),
);

/** Replaces every known form of every secret with `[redacted:NAME]`. Values can be added at any time in the run. */
export class Redactor {
  /** By value, the name of each that `hide` was given. */
  readonly hidden = new Map<string, string>();
  private readonly patterns = new Patterns<Mask>();
  private readonly known = new Set<string>();
  private readonly weak = new Set<string>();
  private shortest = Number.POSITIVE_INFINITY;

  /** What the manifest spells out, such as an action's name, is in the repository for all to read. */
  constructor(private readonly manifestText = "") {}

  /**
   * A declared secret: it is redacted, and streams report it in `found`. Returns false for a value of under four
   * bytes, which is left alone: masking every `1` would wreck the output and give the value away.
   */
  add(name: string, value: string): boolean {
    if (value.trim().length < SHORTEST_STRONG) this.weak.add(name);
    for (const part of partsOf(name, value)) this.suspect(part);
    return this.learn(name, value.trim(), { reveals: name });
  }

  /** A value that only looks like a secret. It is never residue, and the more ordinary it looks the less is masked. */
  suspect({ name, value, looks }: LikelySecret): void {
    if (this.known.has(value)) return;
    if (looks !== "short") {
      const isWord = looks === "words" && value.length < SHORTEST_STRONG;
      this.learn(name, value, { sparesNames: looks === "words" || this.manifestText.includes(value) }, isWord);
      return;
    }
    const keys = [name, "password", "Password"];
    const before = keys.flatMap((key) => [`${key}=`, `${key}: `, `${key}":"`, `${key}": "`, `${key}': '`]);
    for (const [start, end] of [[":", "@"], ...before.map((text) => [text, ""])]) {
      const replacement = Buffer.from(`${start}${maskOf(name, value)}${end}`);
      this.watch(`${start}${value}${end}`, { replacement, sparesNames: true }, end === "");
    }
  }

  /** A value that the run came across, such as a cookie or a token: it is redacted, but is never residue. */
  hide(name: string, value: string): void {
    const text = value.trim();
    if (text.length < SHORTEST_ANYWHERE || this.known.has(text)) return;
    this.hidden.set(text, name);
    this.learn(name, text, { sparesNames: this.manifestText.includes(text) });
  }

  get isEmpty(): boolean {
    return this.shortest === Number.POSITIVE_INFINITY;
  }

  /** Whether this declared secret is too short for a sighting of it to prove anything. */
  isWeak(name: string): boolean {
    return this.weak.has(name);
  }

  text(text: string): string {
    // A character is at most three bytes.
    if (text.length * 3 < this.shortest) return text;
    const bytes = Buffer.from(text);
    if (this.patterns.scan(bytes, 0, false).matches.length === 0) return text;
    const stream = this.stream();
    return Buffer.concat([stream.push(bytes), stream.end()]).toString();
  }

  /** Redacts every string, number and key of foreign JSON, such as a response. */
  value<T>(value: T): T {
    if (this.isEmpty) return value;
    if (typeof value === "string" || isNumber(value)) {
      const redacted = this.text(String(value));
      return redacted === String(value) ? value : (redacted as T);
    }
    if (Array.isArray(value)) return value.map((item) => this.value(item)) as T;
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.value(item)])) as T;
  }

  /**
   * Redacts a RunResult, or a part of one such as an action or an event's payload, and keeps its shape:
   * a secret that happens to be `pass` or `test` changes no key, status or name.
   */
  result<T>(part: T, field = ""): T {
    if (this.isEmpty) return part;
    if (FOREIGN_FIELDS.has(field)) return this.value(part);
    if (typeof part === "string") return STRUCTURAL_FIELDS.has(field) ? (this.name(part) as T) : (this.text(part) as T);
    if (Array.isArray(part)) return part.map((item) => this.result(item, field)) as T;
    if (typeof part !== "object" || part === null) return part;
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, this.result(item, key)])) as T;
  }

  /** For one stream of bytes: a secret that is split across chunks is still caught. */
  stream(): RedactingStream {
    return new MaskingStream(this.patterns);
  }

  /** Text that programs compare is redacted only when it holds a value that cannot be there by chance. */
  private name(text: string): string {
    if (text.length < SHORTEST_STRONG) return text;
    const { matches } = this.patterns.scan(Buffer.from(text), 0, false);
    return matches.some(({ start, end, tag }) => end - start >= SHORTEST_STRONG && !tag.sparesNames)
      ? this.text(text)
      : text;
  }

  private learn(
    name: string,
    value: string,
    traits: Omit<Mask, "replacement"> = {},
    isWord = value.length < SHORTEST_ANYWHERE,
  ): boolean {
    if (Buffer.byteLength(value) < SHORTEST_PATTERN) return false;
    this.known.add(value);
    const mask = { replacement: Buffer.from(maskOf(name, value)), ...traits };
    for (const form of formsOf(value)) this.watch(form, mask, form === value && isWord);
    for (const line of tellingLines(value)) {
      // `"port": 5432,` is masked as part of a secret, but only a line of key material proves that the secret was there.
      this.watch(line, /\S{20}/.test(line) ? mask : { ...mask, reveals: undefined }, false);
    }
    return true;
  }

  private watch(form: string, tag: Mask, wholeWord: boolean): void {
    const bytes = Buffer.from(form);
    if (bytes.length < SHORTEST_PATTERN) return;
    this.shortest = Math.min(this.shortest, bytes.length);
    const entry = this.patterns.entry(bytes);
    if (entry.pattern?.tag.reveals === undefined) entry.pattern = { tag, wholeWord };
  }
}

function maskOf(name: string, value: string): string {
  const mask = `[redacted:${name.replace(/[^\w.-]+/g, "-")}]`;
  return mask.includes(value) ? "***" : mask;
}
