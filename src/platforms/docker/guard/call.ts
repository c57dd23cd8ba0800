import { posix } from "node:path";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { EngineError } from "../engine/errors.js";

/** Docker sends limits such as 2^63 - 1, which a JavaScript number would round up past the engine's range. */
const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
const CARRIED_INTEGER = /"\\u0000integer:(-?\d+)"/g;

/** A request to the engine, read as the engine reads it. What is sent on is what this holds after the rules ran. */
export class Call {
  /** Decoded, without the API version. */
  path: string;
  readonly query: URLSearchParams;
  /** It is for Podman's own API, which `path` does not show. */
  readonly isLibpod: boolean;
  private readonly version: string;
  private document: object | undefined;

  constructor(
    readonly method: string,
    url: string,
    public body: Readable,
  ) {
    const [, path = "", search = ""] = /^(?:\w+:\/\/[^/]*)?([^?]*)\??(.*)$/s.exec(url) ?? [];
    const clean = posix.normalize(`/${decode(path)}`);
    this.version = /^(\/v[\d.][\w.-]*)?(\/libpod)?(?=\/)/.exec(clean)?.[0] ?? "";
    this.isLibpod = this.version.endsWith("/libpod");
    this.path = clean.slice(this.version.length);
    this.query = new URLSearchParams(search);
  }

  get url(): string {
    const path = encodeURI(this.path).replace(/[?#]/g, encodeURIComponent);
    return `${this.version}${path}${this.query.size > 0 ? `?${this.query}` : ""}`;
  }

  flag(name: string): boolean {
    return !["", "0", "no", "false", "none"].includes((this.query.get(name) ?? "").trim().toLowerCase());
  }

  /** The body, whose changes are sent on. `keys` are the ones that the caller reads. */
  async json<T extends object>(...keys: (keyof T & string)[]): Promise<T> {
    const text = (await buffer(this.body))
      .toString()
      .replace(STRING_OR_LONG_INTEGER, (token) => (token.startsWith('"') ? token : `"\\u0000integer:${token}"`));
    try {
      this.document = Object(JSON.parse(text));
    } catch (error) {
      throw new EngineError(400, `invalid JSON: ${(error as Error).message}`);
    }
    return spell(this.document as T, ...keys);
  }

  /** The body that `json` read, as it now stands. */
  get rewritten(): string | undefined {
    return this.document && JSON.stringify(this.document).replace(CARRIED_INTEGER, "$1");
  }
}

/** The engine matches keys whatever their case. This gives those that we read their usual spelling, in place. */
export function spell<T extends object>(object: T, ...keys: (keyof T & string)[]): T {
  const fields = object as Record<string, unknown>;
  const fold = (key: string): string => key.toUpperCase().toLowerCase();
  for (const [written, value] of Object.entries(fields)) {
    const key = keys.find((it) => fold(it) === fold(written));
    if (key === undefined) continue;
    delete fields[written];
    if (value !== null) fields[key] = value;
  }
  return object;
}

function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    throw new EngineError(400, `invalid URL escape in ${path}`);
  }
}

/** How a call that is not refused goes on. */
export interface Passage {
  /** The guard's own answer: JSON, bytes, or null for one with no content. The engine is not asked. */
  answer?: object | null;
  /** Edits an answer that is a JSON document. */
  edit?(text: string): string;
  /** Runs before each piece of a streamed answer is passed on. */
  hold?(chunk: Buffer): Promise<void>;
  /** Runs once the engine is done, before the client can tell. `tail` is the end of the answer. */
  after?(outcome: { ok: boolean; tail: string }): Promise<void>;
}
