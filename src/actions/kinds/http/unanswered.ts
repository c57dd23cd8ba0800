import { NoAnswer } from "../../errors.js";

const UNREACHABLE: Record<string, string> = {
  ECONNREFUSED: "connection refused",
  ENOTFOUND: "no such host",
  EAI_AGAIN: "the name does not resolve",
  EHOSTUNREACH: "no route to the host",
  ENETUNREACH: "no route to the network",
  EADDRNOTAVAIL: "no such address here",
  ETIMEDOUT: "the connection timed out",
};

/** Says why the network gave no answer. An error in the request itself is passed on. */
export function unanswered(error: unknown, url: URL): unknown {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (error instanceof NoAnswer || /^ERR_(INVALID|UNESCAPED)_/.test(code)) return error;
  const reason = UNREACHABLE[code] ?? (/CERT|SSL|TLS|VERIFY/.test(code) ? message : undefined);
  if (reason) return new NoAnswer(`cannot reach ${url.host}: ${reason} (${code})`, "unreachable", { cause: error });
  const said = /^(socket hang up|aborted)$/.test(message) ? "other side closed" : message;
  return new NoAnswer(`${url.host} gave no complete answer: ${said}`, "broken", { cause: error });
}
