import type { ComposeModel, ComposeService } from "../../isolation/model.js";
import type { Draft } from "../../isolation/rule.js";
import { HOST_NAME } from "../machine.js";

/** A setting that leads to a port of the host by its address, where no router can stand as one does behind a name. */
export interface HostReference {
  service: string;
  /** Such as `DATABASE_URL`, or `its command`. */
  setting: string;
  host: string;
  port: number;
}

/** For a setting that gives no port: by the URL's scheme, else by the variable's name. */
const USUAL_PORTS: [RegExp, number][] = [
  [/postgres|^pg/i, 5432],
  [/mysql|maria/i, 3306],
  [/redis|valkey/i, 6379],
  [/mongo/i, 27017],
  [/amqp|rabbit/i, 5672],
  [/memcache/i, 11211],
  [/^(https|wss)$/i, 443],
  [/^(http|ws)$/i, 80],
];

const WORD = /(?:\b([a-z][a-z\d+]{1,20}):\/\/(?:[^\s/@]{0,500}@)?)?(?<![\w.-])([\w.-]+)(?::(\d{1,5})\b)?/gi;
const PORT_NEARBY = /(?:\bport["']?\s*[=: ]\s*|\s-p\s*)["']?(\d{1,5})\b/gi;

/** Whether any setting holds an address, so that the engine is worth asking. */
export function mayNameHost(model: ComposeModel): boolean {
  return Object.values(model.services).some((service) =>
    settingsOf(service, model).some(([, text]) => /\d\.\d+\.\d+\.\d/.test(text)),
  );
}

export function hostReferences(model: ComposeModel, addresses: string[]): HostReference[] {
  return Object.entries(model.services).flatMap(([name, service]) =>
    settingsOf(service, model).flatMap(([setting, text]) =>
      [...text.matchAll(WORD)].flatMap(([, scheme, host = "", port]) => {
        if (host === HOST_NAME || !addresses.includes(host)) return [];
        const ports = port ? [port] : impliedPorts(service, setting, text, scheme);
        return ports.map((it) => ({ service: name, setting, host, port: Number(it) }));
      }),
    ),
  );
}

export function refuseHostPort(draft: Draft, { service, setting, host, port }: HostReference, holder: string): void {
  draft.refuse({
    rule: "host-port",
    service,
    entry: `host-port:${port}`,
    message: `would reach ${holder} through the host: ${setting} points at ${host}:${port}`,
    instead:
      "point it at a service of the test stack with launch.compose.override, or close the way with launch.egress",
  });
}

function settingsOf(service: ComposeService, model: ComposeModel): [string, string][] {
  const { environment = {}, command, entrypoint, configs = [] } = service;
  return [
    ...Object.entries(environment).map(([variable, value]): [string, string] => [variable, value ?? ""]),
    ["its command", [...(entrypoint ?? []), ...(command ?? [])].join(" ")],
    ...configs.map(({ source }): [string, string] => [`config ${source}`, model.configs?.[source]?.content ?? ""]),
  ].filter((entry): entry is [string, string] => !/^no_proxy$/i.test(entry[0] ?? ""));
}

/** `DB_HOST` goes with `DB_PORT`, and `-h HOST` with `-p PORT`. */
function impliedPorts(service: ComposeService, setting: string, text: string, scheme?: string): (string | number)[] {
  const usual = (word: string): number[] =>
    USUAL_PORTS.find(([pattern]) => pattern.test(word))
      ?.slice(1)
      .map(Number) ?? [];
  const twin = setting.replace(/(HOST(NAME)?|SERVER|ADDR(ESS)?|URL)(?=(__?\w+)?$)/i, "PORT").toUpperCase();
  const paired = Object.entries(service.environment ?? {}).find(([variable]) => variable.toUpperCase() === twin)?.[1];
  if (paired && /^\d+$/.test(paired)) return [paired];
  const nearby = [...text.matchAll(PORT_NEARBY)].map(([, port = ""]) => port);
  if (nearby.length > 0) return nearby;
  if (scheme) return usual(scheme);
  return /^(db|database)_?host/i.test(setting) ? [5432, 3306] : usual(setting);
}
