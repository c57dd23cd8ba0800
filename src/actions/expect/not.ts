import { isMap } from "../../manifest/field.js";
import type { Negation } from "../../manifest/schema/expect.js";
import { renderText } from "../../manifest/template.js";
import type { Judging, Reply } from "../reply.js";
import { type Check, listOf, type Unmet } from "./unmet.js";

/** The keys under `not` that are about how the call ended, and its headers. The reply's own kind judges each. */
export function headChecks({ status, exitCode, headers }: Negation, judging: Judging): Check[] {
  const { reply, scope, show } = judging;
  const isMet = (expect: Judging["expect"], key: string): boolean =>
    !reply.unmet({ ...judging, expect }).some((unmet) => unmet.key === key);
  const check = (key: string, holds: boolean | undefined, denied: string, actual: string): Check => ({
    key,
    holds,
    tell: () => ({ expected: "", denied, actual }),
  });
  const checks: Check[] = [];
  if (status !== undefined) {
    const denied = `a status other than ${listOf(status).join(" or ")}`;
    checks.push(check("status", isMet({ status }, "status"), denied, `status ${reply.fields().status}`));
  }
  if (exitCode !== undefined) {
    const holds = isMet({ exitCode }, "exitCode");
    checks.push(check("exitCode", holds, `an exit code other than ${exitCode}`, `exit code ${reply.exit?.exitCode}`));
  }
  const asked = Array.isArray(headers)
    ? headers.map((name) => [name, undefined] as const)
    : Object.entries(headers ?? {});
  for (const [written, template] of asked) {
    const [name, received] = [written.toLowerCase(), reply.fields().headers];
    const value = isMap(received) && Object.hasOwn(received, name) ? received[name] : undefined;
    const key = `headers ${name}`;
    if (template === undefined) checks.push(check(key, value !== undefined, `no header ${name}`, show(value)));
    else {
      const text = renderText(template, scope);
      const denied = `header ${name} other than ${show(text)}`;
      const isListed = `${value}`.split(",").some((item) => item.trim() === text);
      const holds = value === undefined ? undefined : isListed || isMet({ headers: { [name]: template } }, key);
      const absent = `no such header; to ask for that, write \`not: { headers: [${name}] }\``;
      checks.push(check(key, holds, denied, value === undefined ? absent : show(value)));
    }
  }
  return checks;
}

/** Under `not: { status }` or `not: { exitCode }` success is not expected, but a crash is no answer either. */
export function unlessRefusal(unmet: Unmet, reply: Reply): Unmet[] {
  if (!reply.exit) return Number(reply.fields().status) >= 500 ? [{ ...unmet, expected: "no server error" }] : [];
  // The shell's codes for a program that cannot start, and for one that a signal ended.
  const { exitCode } = reply.exit;
  const isCrash = exitCode >= 126 && exitCode < 160 && exitCode !== 128;
  return isCrash ? [{ ...unmet, expected: "a command that starts and exits by itself" }] : [];
}
