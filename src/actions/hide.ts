import { placeholdersIn } from "../manifest/placeholder.js";
import { renderValue, type Scope } from "../manifest/template.js";
import { stringsIn } from "../manifest/walk.js";
import { type Redactor, SHORTEST_STRONG } from "../secrets/redactor.js";
import type { Reply } from "./reply.js";

/** A longer string is a document rather than a token, and is not masked. */
const LONGEST_VALUE = 16 * 1024;

/** For `secret: true`. The reply is never shown, and what could be a token in it is masked wherever it turns up. */
export function hideReply(redactor: Redactor, reply: Reply): void {
  for (const { value } of stringsIn(reply.value)) {
    if (value.length >= SHORTEST_STRONG && value.length <= LONGEST_VALUE) redactor.hide("response", value);
  }
}

/** The values that `readers` take from a secret step are masked even when they are short, or numbers. */
export function hideTaken(redactor: Redactor, step: string, scope: Scope, readers: unknown): void {
  for (const placeholder of stringsIn(readers).flatMap(({ value }) => placeholdersIn(value, scope.values))) {
    if (placeholder.kind !== "value" || placeholder.step !== step) continue;
    try {
      const taken = renderValue(placeholder.written, scope);
      for (const { value } of stringsIn(typeof taken === "number" ? String(taken) : taken)) redactor.hide(step, value);
    } catch {
      // The call that reads a missing field reports it.
    }
  }
}

/** Credentials in the headers of a request. */
export function hideHeaders(redactor: Redactor, headers: Record<string, string>): void {
  for (const name of ["authorization", "proxy-authorization"]) {
    const [, scheme = "", credential] = /^(\S+ +)?(.+)$/s.exec(headers[name] ?? "") ?? [];
    if (credential === undefined) continue;
    redactor.hide(name, credential);
    if (!/^basic /i.test(scheme)) continue;
    const password = Buffer.from(credential, "base64")
      .toString()
      .replace(/^[^:]*:/, "");
    if (password.length >= SHORTEST_STRONG) redactor.hide(name, password);
  }
  for (const pair of headers.cookie?.split(";") ?? []) hideCookie(redactor, pair);
}

export function hideCookie(redactor: Redactor, pair: string): void {
  const value = pair.slice(pair.indexOf("=") + 1).trim();
  // Masking the value of `theme=system` would mask that word everywhere.
  redactor.hide("cookie", /^[a-z]{0,11}$/i.test(value) ? pair : value.replace(/^"(.*)"$/, "$1"));
}
