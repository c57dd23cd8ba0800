import { portKey } from "../../manifest/placeholder.js";
import type { Draft, Facts } from "../rule.js";

const LOOPBACK = /(?<![\w.-])((?:[\w-]+\.)*localhost|127\.0\.0\.1|\[::1\]):(\d+)\b/g;

/** A link or a redirect that is built from such a setting would lead a test to the live stack. */
export function localhostSettings(draft: Draft, facts: Facts): void {
  const placeholders = new Map<string, string>();
  for (const { service, target, was } of facts.ports) {
    const only = facts.ports.every((other) => other.service !== service || other.target === target);
    for (const port of was) placeholders.set(port, `{${portKey(service, only ? undefined : target)}_port}`);
  }
  const movedIn = (text: string): string | undefined =>
    [...text.matchAll(LOOPBACK)].find(([, , port = ""]) => placeholders.has(port))?.[0];
  const follow = (text: string): string =>
    text.replace(LOOPBACK, (written, host, port) =>
      placeholders.has(port) ? `${host}:${placeholders.get(port)}` : written,
    );

  for (const [name, service] of draft.services) {
    for (const [variable, value] of Object.entries({ ...service.build?.args, ...service.environment })) {
      const address = movedIn(value ?? "");
      if (!value || address === undefined) continue;
      const line = `{ ${variable}: ${JSON.stringify(withoutCredentials(follow(value)))} }`;
      const help = `write \`env: ${line}\` under launch.compose if the compose file reads \${${variable}}, else set it under \`override\``;
      draft.warn("localhost", name, `${variable} names ${address}, a port that this run moved. To follow it, ${help}`);
    }
    const address = movedIn((service.command ?? []).join(" "));
    const ownPort = facts.ports.some((it) => it.service === name && address?.endsWith(`:${it.target}`));
    if (address === undefined || ownPort) continue;
    const help = `write ${follow(address)} in its command under launch.compose.override`;
    draft.warn("localhost", name, `its command names ${address}, a port that this run moved. To follow it, ${help}`);
  }
}

/** The value may hold a password that nobody declared as a secret, and the warning is kept with the result. */
function withoutCredentials(value: string): string {
  const address = /[\w.:[\]-]+:\{\w+_port\}/.exec(value)?.[0] ?? "";
  if (/[\s"']/.test(value)) return `...${address}...`;
  return value
    .replace(/^(\w[\w+:]*:\/\/)?.*@/, "$1...@")
    .replace(/(?<==)[^,;&]*/g, (setting) => (setting.includes("_port}") ? setting : "..."));
}
