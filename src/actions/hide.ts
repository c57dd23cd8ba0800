import { placeholdersIn } from "../manifest/placeholder.js";
import { renderValue, type Scope } from "../manifest/template.js";
import { stringsIn } from "../manifest/walk.js";
import { SHORTEST_STRONG } from "../secrets/redactor.js";
import type { Caller } from "./caller.js";
import type { Reply } from "./reply.js";

/** A longer string is a document rather than a token, and is not masked. */
const LONGEST_VALUE = 16 * 1024;

type Hider = Pick<Caller, "context" | "onHidden">;
type Hidden = [name: string, value: string];

/** For `secret: true`. The reply is never shown, and what could be a token in it is masked wherever it turns up. */
export function hideReply(caller: Hider, reply: Reply): void {
  const tokens = stringsIn(reply.value).filter(
    ({ value }) => value.length >= SHORTEST_STRONG && value.length <= LONGEST_VALUE,
  );
  hide(
    caller,
    tokens.map(({ value }) => ["response", value]),
  );
}

/** The values that `readers` take from a secret step are masked even when they are short, or numbers. */
export function hideTaken(caller: Hider, step: string, scope: Scope, readers: unknown): void {
  const found: Hidden[] = [];
  for (const placeholder of stringsIn(readers).flatMap(({ value }) => placeholdersIn(value, scope.values))) {
    if (placeholder.kind !== "value" || placeholder.step !== step) continue;
    try {
      const taken = renderValue(placeholder.written, scope);
      for (const { value } of stringsIn(typeof taken === "number" ? String(taken) : taken)) found.push([step, value]);
    } catch {
      // The call that reads a missing field reports it.
    }
  }
  hide(caller, found);
}

/** Credentials in the headers of a request. */
export function hideHeaders(caller: Hider, headers: Record<string, string>): void {
  const found: Hidden[] = [];
  for (const name of ["authorization", "proxy-authorization"]) {
    const [, scheme = "", credential] = /^(\S+ +)?(.+)$/s.exec(headers[name] ?? "") ?? [];
    if (credential === undefined) continue;
    found.push([name, credential]);
    if (!/^basic /i.test(scheme)) continue;
    const password = Buffer.from(credential, "base64")
      .toString()
      .replace(/^[^:]*:/, "");
    if (password.length >= SHORTEST_STRONG) found.push([name, password]);
  }
  hide(caller, [...found, ...(headers.cookie?.split(";") ?? []).map(ofCookie)]);
}

export function hideCookies(caller: Hider, pairs: string[]): void {
  hide(caller, pairs.map(ofCookie));
}

function ofCookie(pair: string): Hidden {
  const value = pair.slice(pair.indexOf("=") + 1).trim();
  // Masking the value of `theme=system` would mask that word everywhere.
  return ["cookie", /^[a-z]{0,11}$/i.test(value) ? pair : value.replace(/^"(.*)"$/, "$1")];
}

function hide({ context: { redactor }, onHidden }: Hider, found: Hidden[]): void {
  for (const [name, value] of found) {
    const before = redactor.hidden.size;
    redactor.hide(name, value);
    if (redactor.hidden.size > before) onHidden?.(value.trim(), name);
  }
}
