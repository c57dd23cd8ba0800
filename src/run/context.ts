import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import type { RunContext } from "../context.js";
import { abortsAfter, CLEAN_UP_MS } from "../host/interrupt.js";
import { PortLeases } from "../host/ports.js";
import { Programs } from "../host/programs.js";
import { SecretFinder } from "../host/secret-finder.js";
import { ownershipLabels } from "../isolation/labels.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { declaredSecrets } from "../manifest/secrets.js";
import { renderEach, renderShell, renderText } from "../manifest/template.js";
import { groupsPath, type Ledger } from "../ownership/record.js";
import { Connections } from "../platforms/connections.js";
import { stackPlatform } from "../platforms/registry.js";
import { providersOf } from "../providers/declarations.js";
import { portsByKey } from "../providers/layout.js";
import { Journal } from "../result/journal.js";
import { Redactor } from "../secrets/redactor.js";
import { inheritedEnvironment } from "./environment.js";
import { Guards } from "./guards.js";
import { findSecrets, keptSecrets, secretValues } from "./known-secrets.js";
import type { AttemptOptions } from "./options.js";
import { RunScope } from "./scope.js";

/** RunContext, plus what only its session uses. */
export interface SessionContext extends RunContext {
  readonly guards: Guards;
  /** Aborted when the time for cleaning up after an interrupt is over. It ends every call to a platform. */
  readonly cutOff: AbortSignal;
  /** The same context, ended by another signal. */
  until(signal: AbortSignal): SessionContext;
  /** Closes the guards, connections and port leases. Removes nothing. */
  close(): Promise<void>;
}

export function createContext(loaded: LoadedManifest, ledger: Ledger, options: AttemptOptions): SessionContext {
  const { record } = ledger;
  const { place } = record;
  const env = options.env ?? process.env;
  const redactor = new Redactor([...loaded.sources.values()].join("\n"));
  const journal = new Journal(redactor, options.onEvent);
  const declared = declaredSecrets(loaded.manifest, place.profile);
  const values = new Map<string, string>();
  const scope = new RunScope(ledger, values);
  const kept = keptSecrets(place.scratch);
  for (const [name, value] of secretValues(loaded, env, place, scope)) {
    values.set(name, value);
    if (!redactor.add(name, value))
      journal.warn(`the secret ${name} is too short to tell from other text, and is not redacted`);
  }
  for (const [name, value] of Object.entries(kept.declared)) {
    if (value === "") continue;
    if (!env[name]) values.set(name, value);
    redactor.add(name, value);
  }

  const inherited = { ...inheritedEnvironment(env, declared), ...Object.fromEntries(values) };
  const secrets = new SecretFinder(redactor, inherited, place.repo);
  secrets.add(kept.found);
  for (const [value, name] of kept.hidden ?? []) redactor.hide(name, value);
  findSecrets(secrets, loaded, place, scope);
  const ports = new PortLeases(
    record.layout && [...portsByKey(record.layout).values()],
    record.namedPorts,
    options.formerPorts,
  );
  const programs = new Programs(groupsPath(place.scratch));
  const interrupt = AbortSignal.any(options.signal ? [options.signal] : []);
  const cutOff = abortsAfter(interrupt, CLEAN_UP_MS);
  const connections = new Connections(env, cutOff);
  const guards = new Guards((signal) => until(signal), options.socketName);
  const [provider] = providersOf(loaded);
  const names = { project: place.project, namedPorts: ports.named };

  const environment = ledger.derived(() => ({
    ...inherited,
    ...provider?.environment?.(names),
    ...scope.variables(),
    TMPDIR: place.shortTmp ?? place.tmp,
  }));
  const forCommands = ledger.derived(() => ({
    ...environment(),
    ...provider?.commandEnvironment?.(names),
  }));
  const program: RunContext["program"] = (command, { scope: values = scope } = {}) => {
    const { script, env: carried } = renderShell(command.run, values);
    const own = Object.assign(carried, renderEach(command.env, values));
    const cwd = resolve(place.workdir, renderText(command.cwd ?? "", values));
    secrets.inFolder(cwd);
    if (command.env) secrets.inSettings(Object.entries(own));
    return {
      file: "sh",
      args: ["-c", script],
      env: Object.keys(own).length === 0 ? forCommands() : { ...forCommands(), ...own },
      cwd,
    };
  };

  function until(signal: AbortSignal): SessionContext {
    // Every command and request under way listens to it, which Node would take for a leak.
    setMaxListeners(0, signal);
    const context: SessionContext = {
      ...{ loaded, place, ledger, scope, ports, programs, guards, journal, redactor, secrets, connections, signal },
      ...{ environment, program, until, cutOff },
      labels: ownershipLabels(place),
      cache: options.cache,
      outlastsCrashes: options.runClass === "regression",
      namedPorts: ports.named,
      variables: () => scope.variables(),
      findLive: () => stackPlatform(loaded).findLive(context),
      async shell(command, { scope: values, ...running } = {}) {
        const unguarded = { ...program(command, { scope: values }), signal, ...running };
        const guarded = await guards.wrap(unguarded, command);
        return programs.run({ ...guarded, signal, ...running }).finally(() => secrets.refresh());
      },
      async close() {
        await guards.close();
        ports.close();
        await connections.close();
      },
    };
    return context;
  }
  return until(interrupt);
}
