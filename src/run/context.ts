import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import type { RunContext } from "../context.js";
import { PortLeases } from "../host/ports.js";
import { Programs } from "../host/programs.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { declaredSecrets } from "../manifest/secrets.js";
import { renderEach, renderShell, renderText } from "../manifest/template.js";
import { groupsPath, type Ledger } from "../ownership/record.js";
import { lazyEngine } from "../platforms/docker/lazy-engine.js";
import { ownershipLabels } from "../platforms/docker/marker.js";
import { portsByKey } from "../providers/layout.js";
import { provisionerEnvironment } from "../providers/provisioner/environment.js";
import { providerNames } from "../providers/registry.js";
import { Journal } from "../result/journal.js";
import { Redactor } from "../secrets/redactor.js";
import { inheritedEnvironment } from "./environment.js";
import { Guards } from "./guards.js";
import type { AttemptOptions } from "./options.js";
import { RunScope } from "./scope.js";

/** The context as the spine holds it, with the parts that only the spine may change. */
export interface OwnedContext extends RunContext {
  signal: AbortSignal;
  readonly namedPorts: Map<string, number>;
  readonly guards: Guards;
  /** Lets go of connections and port leases. Removes nothing. */
  close(): Promise<void>;
}

export function createContext(loaded: LoadedManifest, ledger: Ledger, options: AttemptOptions): OwnedContext {
  const { record } = ledger;
  const { place } = record;
  const env = options.env ?? process.env;
  const redactor = new Redactor();
  const journal = new Journal(redactor, options.onEvent);
  const declared = declaredSecrets(loaded.manifest, place.profile);
  const secrets = new Map(declared.flatMap(({ name }) => (env[name] ? [[name, env[name]] as const] : [])));
  const tooShort = [...secrets].filter(([name, value]) => !redactor.add(name, value));
  for (const [name] of tooShort)
    journal.warn(`the secret ${name} is too short to tell from other text, and is not redacted`);

  const inherited = inheritedEnvironment(env, declared);
  const namedPorts = new Map(Object.entries(record.namedPorts));
  const scope = new RunScope(ledger, namedPorts, secrets);
  const ports = new PortLeases(record.layout && [...portsByKey(record.layout).values()]);
  const programs = new Programs(groupsPath(place.scratch));
  const engine = lazyEngine(env);
  const [provider] = providerNames(loaded.manifest);
  const guards = new Guards(() => context, options.socketName);

  const environment = ledger.derived(() => ({
    ...inherited,
    ...(provider === "provisioner" && provisionerEnvironment(place, namedPorts)),
    ...scope.variables(),
    TMPDIR: place.tmp,
  }));
  const forCommands = ledger.derived(() => ({
    ...environment(),
    ...(provider === "compose" && { COMPOSE_PROJECT_NAME: place.project }),
  }));

  const context: OwnedContext = {
    loaded,
    place,
    ledger,
    labels: ownershipLabels(place),
    scope,
    namedPorts,
    ports,
    programs,
    guards,
    journal,
    redactor,
    signal: shared(AbortSignal.any(options.signal ? [options.signal] : [])),
    engine: engine.get,
    variables: () => scope.variables(),
    environment,
    program(command, { scope: values = scope } = {}) {
      const { script, env: carried } = renderShell(command.run, values);
      const own = Object.assign(carried, renderEach(command.env, values));
      return {
        file: "sh",
        args: ["-c", script],
        env: Object.keys(own).length === 0 ? forCommands() : { ...forCommands(), ...own },
        cwd: resolve(place.workdir, renderText(command.cwd ?? "", values)),
      };
    },
    async shell(command, { scope, timeoutMs, signal = context.signal, onOutput } = {}) {
      const program = await guards.wrap(context.program(command, { scope }), command);
      return programs.run({ ...program, timeoutMs, signal, onOutput });
    },
    async close() {
      await guards.close();
      ports.close();
      await engine.close();
    },
  };
  return context;
}

/** Every command and request under way listens to a run's signal, which Node would take for a leak. */
export function shared(signal: AbortSignal): AbortSignal {
  setMaxListeners(0, signal);
  return signal;
}
