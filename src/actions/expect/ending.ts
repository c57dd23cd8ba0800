import { nearest } from "../../manifest/nearest.js";
import { renderText } from "../../manifest/template.js";
import { type Judging, listOf, type Unmet } from "./unmet.js";

/** How the call ended. Success is expected unless `exitCode`, `status` or `error` says otherwise. */
export function ending({ expect, reply, scope, show }: Judging): Unmet[] {
  const { ending } = reply;
  if (ending.kind === "command") {
    const expected = expect.exitCode ?? 0;
    if (ending.exitCode === expected) return [];
    return [{ key: "exitCode", expected: `exit code ${expected}`, actual: `exit code ${ending.exitCode}` }];
  }
  if (ending.kind === "http") {
    const { status } = ending;
    const wanted = listOf<number | string>(expect.status ?? "2xx").map(String);
    if (wanted.includes(String(status)) || wanted.includes(`${Math.floor(status / 100)}xx`)) return [];
    return [{ key: "status", expected: `status ${wanted.join(" or ")}`, actual: `status ${status}` }];
  }
  const text = typeof expect.error === "string" ? renderText(expect.error, scope) : undefined;
  const wanted = text !== undefined || expect.error === true;
  if (ending.isError === wanted && (text === undefined || reply.body.text?.includes(text))) return [];
  const failure = text === undefined ? "an error" : `an error with ${show(text)}`;
  const error = `the error ${show(reply.body.text)}${ending.drift ? ` (${ending.drift})` : ""}`;
  return [{ key: "error", expected: wanted ? failure : "success", actual: ending.isError ? error : "success" }];
}

export function headers({ expect, reply, scope, show }: Judging): Unmet[] {
  const received = reply.ending.kind === "http" ? reply.ending.headers : {};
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

export function maxMs({ expect, reply }: Judging): Unmet[] {
  if (expect.maxMs === undefined || reply.durationMs <= expect.maxMs) return [];
  return [{ key: "maxMs", expected: `at most ${expect.maxMs} ms`, actual: `${Math.ceil(reply.durationMs)} ms` }];
}

const KINDS = { exitCode: "command", status: "http", headers: "http", error: "tool" } as const;

/** A key that this kind of call cannot answer must not pass unseen. */
export function misplaced({ expect, reply }: Judging): Unmet[] {
  return (Object.keys(KINDS) as (keyof typeof KINDS)[])
    .filter((key) => expect[key] !== undefined && KINDS[key] !== reply.ending.kind)
    .map((key) => ({ key, expected: `\`${key}\``, actual: "a kind of call that has none", unseen: true }));
}
