import { type ComposeModel, escaped, literal, type Ulimits } from "../../../isolation/model.js";

const SETTINGS = ["environment", "labels", "annotations", "args"];

/** Mends what `docker compose config` prints but would reject, or read differently, when it is fed back. */
export function readableModel(printed: ComposeModel): ComposeModel {
  const model = withLiteralKeys(printed) as ComposeModel;
  const services = model.services ?? {};
  for (const service of Object.values(services)) {
    const { build, blkio_config = {} } = service;
    // Its labels are in `labels` already, and reading it again would undo what the rules do to them.
    delete service.label_file;
    // "No limit" is printed as text, and read only as a number.
    for (const size of ["mem_limit", "memswap_limit", "mem_reservation", "mem_swappiness"] as const) {
      if (service[size] === "-1") service[size] = -1;
    }
    restoreZeros(service.ulimits);
    restoreZeros(build?.ulimits);
    // Left out, a count of none would be read as all.
    for (const request of [service.gpus, service.deploy?.resources?.reservations?.devices].flat()) {
      if (request && !request.device_ids) request.count ??= 0;
    }
    if (build?.ssh) build.ssh = build.ssh.map((key) => key.replace(/^([^=:]+): /, "$1="));
    for (const [limit, devices] of Object.entries(blkio_config)) {
      if (Array.isArray(devices)) blkio_config[limit] = devices.map((it) => mapKeys(it, (key) => key.toLowerCase()));
    }
  }
  return { ...model, services };
}

/** The model as a compose file. Compose takes a map's `x-` key for an extension, so such settings go as lists. */
export function composeFileOf(model: ComposeModel): string {
  return JSON.stringify(model, function (this: unknown, key: string, value: unknown) {
    const isSettings = SETTINGS.includes(key) && this !== model.services && typeof value === "object" && value !== null;
    if (!isSettings || !Object.keys(value).some((name) => name.startsWith("x-"))) return value;
    return Object.entries(value).map(([name, text]) => (text === null ? escaped(name) : `${escaped(name)}=${text}`));
  });
}

/** Compose doubles every `$` that it prints, but reads keys as they stand. */
function withLiteralKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withLiteralKeys);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [literal(key), withLiteralKeys(inner)]));
}

function restoreZeros(ulimits: Ulimits = {}): void {
  for (const [name, limit] of Object.entries(ulimits)) {
    if (typeof limit === "object") ulimits[name] = { soft: 0, hard: 0, ...limit };
  }
}

function mapKeys(object: object, change: (key: string) => string): object {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [change(key), value]));
}
