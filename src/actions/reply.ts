import type { Output } from "./output/output.js";

export type Headers = Record<string, string | string[] | undefined>;

export type Ending =
  | { kind: "command"; exitCode: number; timedOut: boolean; stderr: Output }
  | { kind: "http"; status: number; headers: Headers }
  | { kind: "tool"; isError: boolean; structured?: unknown; drift?: string };

/** What a call gave back, unredacted. */
export class Reply {
  private parsed: { value: unknown; isJson: boolean } | undefined;

  constructor(
    readonly ending: Ending,
    /** The response's body, the tool's text, or the command's stdout. */
    readonly body: Output,
    readonly durationMs: number,
  ) {}

  /** The JSON of the body, else its trimmed text; undefined when it was too large to hold. */
  get value(): unknown {
    return this.parse().value;
  }

  get isJson(): boolean {
    return this.parse().isJson;
  }

  get outputs(): Output[] {
    return this.ending.kind === "command" ? [this.body, this.ending.stderr] : [this.body];
  }

  private parse(): { value: unknown; isJson: boolean } {
    this.parsed ??=
      this.ending.kind === "tool" && this.ending.structured !== undefined
        ? { value: this.ending.structured, isJson: true }
        : parseJson(this.body.text);
    return this.parsed;
  }
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][\d.eE+-]*/g;

/** A whole number that would be rounded, as a 64-bit id is, stays exact as text. */
export function parseJson(text: string | undefined): { value: unknown; isJson: boolean } {
  try {
    const value: unknown = JSON.parse(text ?? "");
    if (!text || !/(?<![\d."])\d{16}/.test(text)) return { value, isJson: true };
    const exact = (token: string): string =>
      /^-?\d{16,}$/.test(token) && `${+token}` !== token ? `"${token}"` : token;
    return { value: JSON.parse(text.replace(STRING_OR_NUMBER, exact)), isJson: true };
  } catch {
    return { value: text?.trim(), isJson: false };
  }
}
