import { nearest } from "../../../manifest/nearest.js";
import { renderText } from "../../../manifest/template.js";
import { type Expecting, listOf, type Unmet } from "../../expect/unmet.js";
import type { Output } from "../../output/output.js";
import { Reply } from "../../reply.js";

export type Headers = Record<string, string | string[] | undefined>;

export class HttpReply extends Reply {
  constructor(
    readonly status: number,
    readonly headers: Headers,
    body: Output,
    durationMs: number,
  ) {
    super(body, durationMs);
  }

  unmet(expecting: Expecting): Unmet[] {
    return [...unmetStatus(this.status, expecting), ...unmetHeaders(this.headers, expecting)];
  }

  fields(): Record<string, unknown> {
    return { status: this.status, headers: this.headers, body: this.value };
  }

  signature(): unknown {
    return this.status;
  }
}

function unmetStatus(status: number, { expect }: Expecting): Unmet[] {
  const wanted = listOf<number | string>(expect.status ?? "2xx").map(String);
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
