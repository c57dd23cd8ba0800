import { readJson } from "../manifest/long-number.js";
import { type Expecting, listOf, type Schemas, type Unmet } from "./expect/unmet.js";
import type { Output } from "./output/output.js";
import { unescapeJson } from "./output/unescape.js";

/** What a call gave back, unredacted. Each kind of call has a subclass. */
export abstract class Reply {
  /** How the program ended, when the call ran one. */
  declare readonly exit?: { exitCode: number; timedOut: boolean; stderr: Output };
  /** `unmet` already quotes the body, so a failure does not show it again. */
  declare readonly quotesBody?: boolean;
  /** What does not hold of a stream, which is judged as it comes. */
  declare readonly verdict?: Unmet[];
  private parsed: { value: unknown; isJson: boolean } | undefined;
  private unescapedTexts: string[] | undefined;

  constructor(
    /** The response's body, the tool's text, or the command's stdout. */
    readonly body: Output,
    readonly durationMs: number,
    /** The reply's value, when it is not to be parsed from the body. */
    structured?: unknown,
  ) {
    if (structured !== undefined) this.parsed = { value: structured, isJson: true };
  }

  /** Judges the `expects` of its kind. How the call ended comes first. */
  abstract unmet(expecting: Expecting): Unmet[];

  /** What `{{step.NAME}}` reads when the body has no such field, beside `text`. */
  abstract fields(): Record<string, unknown>;

  /** Its part of a failure's signature: equal across runs for the same failure. Stored results depend on it. */
  abstract signature(): unknown;

  /** The JSON of the body, else its trimmed text; undefined when it was too large to hold. */
  get value(): unknown {
    return this.parse().value;
  }

  get isJson(): boolean {
    return this.parse().isJson;
  }

  /** The JSON in the body that has needless escapes, without them. */
  get unescaped(): string[] {
    this.unescapedTexts ??= listOf(unescapeJson(this.body.text));
    return this.unescapedTexts;
  }

  get outputs(): Output[] {
    return this.exit ? [this.body, this.exit.stderr] : [this.body];
  }

  private parse(): { value: unknown; isJson: boolean } {
    this.parsed ??= parseJson(this.body.text);
    return this.parsed;
  }
}

/** What a rule of `expect` is given. */
export interface Judging extends Expecting {
  reply: Reply;
  /** It stands under `not`. */
  isNegated: boolean;
  schemas(): Schemas;
}

export function parseJson(text: string | undefined): { value: unknown; isJson: boolean } {
  try {
    return { value: readJson(text ?? ""), isJson: true };
  } catch {
    return { value: text?.trim(), isJson: false };
  }
}
