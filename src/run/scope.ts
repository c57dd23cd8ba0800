import { Failure } from "../errors.js";
import { suggest } from "../manifest/nearest.js";
import type { FixedName, Scope } from "../manifest/template.js";
import type { Ledger, RunRecord } from "../ownership/record.js";
import { portsByKey } from "../providers/layout.js";

/** A run's placeholders and `TESTENV_*` variables. Both follow the record, which gains the layout at launch. */
export class RunScope implements Scope {
  readonly values = new Map<string, unknown>();
  private readonly record: RunRecord;
  private readonly ports: () => ReadonlyMap<string, number>;

  constructor(
    ledger: Ledger,
    private readonly secrets: ReadonlyMap<string, string>,
  ) {
    this.record = ledger.record;
    this.ports = ledger.derived(() =>
      this.record.layout ? portsByKey(this.record.layout) : new Map(Object.entries(this.record.namedPorts)),
    );
  }

  // Arrow functions, so that a spread of the scope with other `values` still works.
  readonly fixed = (name: FixedName): string => {
    const { place, layout, dockerHost } = this.record;
    if (name === "slot") return layout?.reported?.slot ?? place.slot;
    if (name === "project") return layout?.reported?.project ?? layout?.project ?? place.project;
    if (name === "slot_data_path") return layout?.reported?.slot_data_path ?? place.data;
    if (name !== "docker_host") return place[name];
    if (dockerHost === undefined) throw new Error("{docker_host} has no value, since no Docker engine answered");
    return dockerHost;
  };

  readonly port = (key: string): number => {
    const ports = this.ports();
    const port = ports.get(key);
    if (port !== undefined) return port;
    if (this.record.layout === undefined) throw new Failure(`{${key}_port} has no value, since no stack was launched`);
    throw new Failure(`the stack has no port for {${key}_port}${suggest(key, ports.keys())}`);
  };

  readonly secret = (name: string): string => {
    const value = this.secrets.get(name);
    if (value === undefined) throw new Failure(`the secret ${name} is not set`, { help: `export ${name}=...` });
    return value;
  };

  readonly param = (name: string): string => {
    const value = this.record.place.params[name];
    if (value === undefined) throw new Failure(`the parameter ${name} is not declared under params`);
    return value;
  };

  variables(): Record<string, string> {
    const variables: Record<string, string> = {};
    for (const name of ["slot", "src", "workdir", "profile", "project", "slot_data_path"] as const) {
      variables[variableName(name)] = this.fixed(name);
    }
    if (this.record.dockerHost !== undefined) variables.TESTENV_DOCKER_HOST = this.record.dockerHost;
    for (const [key, port] of this.ports()) variables[variableName(`port_${key}`)] = String(port);
    for (const [name, value] of Object.entries(this.record.place.params))
      variables[variableName(`param_${name}`)] = value;
    return variables;
  }

  /** `HOST:PORT` for each port placeholder of a service. */
  addresses(): Record<string, string> {
    const all = Object.values(this.record.layout?.services ?? {}).flatMap(({ ports }) => ports);
    const entries = [...this.ports()].map(([key, port]) => {
      const { host = "127.0.0.1" } = all.find((it) => it.port === port) ?? {};
      return [variableName(`address_${key}`), `${host.includes(":") ? `[${host}]` : host}:${port}`];
    });
    return Object.fromEntries(entries);
  }
}

function variableName(name: string): string {
  return `TESTENV_${name.toUpperCase().replace(/\W/g, "_")}`;
}
