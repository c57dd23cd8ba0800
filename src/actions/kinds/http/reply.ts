import { isUtf8 } from "node:buffer";
import { nearest } from "../../../manifest/nearest.js";
import { renderText } from "../../../manifest/template.js";
import { type Expecting, listOf, type Unmet } from "../../expect/unmet.js";
import type { Output } from "../../output/output.js";
import { Reply } from "../../reply.js";
import { type GraphqlErrors, unmetError } from "./graphql.js";

export type Headers = Record<string, string | string[] | undefined>;

export interface Head {
  status: number;
  /** With one character for each byte. */
  headers: Headers;
}

/** What was read out of a body. */
export interface Read {
  /** Of a stream, the message that later steps read. */
  value?: unknown;
  errors?: GraphqlErrors;
}

export class HttpReply extends Reply {
  readonly status: number;

  constructor(
    private readonly head: Head,
    body: Output,
    durationMs: number,
    private readonly read: Read = {},
  ) {
    super(body, durationMs, read.value);
    this.status = head.status;
  }

  /** As text, since servers write file names and paths in UTF-8. */
  get headers(): Headers {
    const entries = Object.entries(this.head.headers);
    return Object.fromEntries(
      entries.map(([name, value = ""]) => [name, Array.isArray(value) ? value.map(asText) : asText(value)]),
    );
  }

  unmet(expecting: Expecting): Unmet[] {
    return [
      ...unmetStatus(this.status, expecting),
      ...unmetError(this.read.errors, expecting),
      ...(expecting.expect.headers ? unmetHeaders(this.headers, expecting) : []),
    ];
  }

  fields(): Record<string, unknown> {
    return { status: this.status, headers: this.headers, body: this.value };
  }

  signature(): unknown {
    return this.status;
  }
}

function asText(value: string): string {
  const bytes = /[\x80-\xff]/.test(value) && Buffer.from(value, "latin1");
  return bytes && isUtf8(bytes) ? bytes.toString() : value;
}

function unmetStatus(status: number, { expect }: Expecting): Unmet[] {
  // GraphQL servers differ in whether an error is a 200 or a 400.
  const wanted = listOf<number | string>(expect.status ?? (expect.error ? ["2xx", "4xx"] : "2xx")).map(String);
  if (wanted.includes(String(status)) || wanted.includes(`${Math.floor(status / 100)}xx`)) return [];
  return [{ key: "status", expected: `status ${wanted.join(" or ")}`, actual: `status ${status}` }];
}

function unmetHeaders(received: Headers, { expect, scope, show }: Expecting): Unmet[] {
  return Object.entries(expect.headers ?? {}).flatMap(([written, template]) => {
    const name = written.toLowerCase();
    const expected = renderText(template, scope);
    const values = Object.hasOwn(received, name) ? [received[name] ?? []].flat() : [];
    // `application/json` is met by `application/json; charset=utf-8`.
    const meets = (value: string): boolean => value === expected || value.startsWith(`${expected};`);
    if (values.some(meets) || (values.length > 1 && values.join(", ") === expected)) return [];
    const near = nearest(name, Object.keys(received));
    const actual =
      values.length === 0 ? `no such header${near ? `; did you mean "${near}"?` : ""}` : show(values.join(", "));
    return [{ key: `headers ${name}`, expected: `header ${name}: ${show(expected)}`, actual }];
  });
}
