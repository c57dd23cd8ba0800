import { dirname, resolve } from "node:path";
import type { RunContext } from "../../context.js";
import { Failure, messageOf } from "../../errors.js";
import { defaultEnvFiles, defaultFiles } from "../../host/compose-files.js";
import { type ComposeModel, escaped } from "../../isolation/model.js";
import { suggest } from "../../manifest/nearest.js";
import { renderEach, renderText, renderValue, type Scope } from "../../manifest/template.js";
import { selectTexts } from "../../manifest/walk.js";
import { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import { readOwnProject } from "../../platforms/docker/live/own-stack.js";
import { type ComposeOptions, composeOptions } from "./declaration.js";

export const AT_COMPOSE = ["phases", "launch", "compose"];

export interface Resolved {
  cli: ComposeCli;
  /** The compose files, and the env files that they are interpolated from. */
  from: { files: string[]; envFiles: string[] };
  /** Under the run's project name. */
  model: ComposeModel;
  /** The project that a plain `docker compose up` would make. */
  ownProject: string | undefined;
  /** Services that would not start, but in which the manifest runs commands. */
  dormant: string[];
}

/** What a script's own Compose command adds to the stack. With `services`, they alone start. */
export interface Additions {
  files?: string[];
  /** The files stand in place of the launch's. */
  alone?: boolean;
  envFiles?: string[];
  profiles?: string[];
  services?: string[];
}

interface Source {
  options: ComposeOptions;
  files: string[];
  envFiles: string[];
  /** The manifest's `env`. */
  variables: Record<string, string>;
}

/** What `launch.compose` has Compose read. */
export function sourceOf(context: RunContext): Source {
  const { place, scope, loaded } = context;
  const options = composeOptions(loaded.manifest.phases.launch?.compose ?? true);
  const paths = (written?: string | string[]): string[] =>
    texts(scope, written).map((path) => resolve(place.workdir, path));
  const variables = renderEach(options.env, scope);
  const named = paths(options.envFile);
  const env = { ...context.environment(), ...variables };
  const files = options.files ? paths(options.files) : defaultFiles(place.workdir, env, named);
  const envFiles = options.files || named.length > 0 ? named : defaultEnvFiles(place.workdir, env, files);
  return { options, files, envFiles, variables };
}

/** Has Compose read the stack that `launch.compose` describes. */
export async function resolveStack(context: RunContext, added: Additions = {}): Promise<Resolved> {
  const { place, scope, programs, signal, ledger } = context;
  const { options, variables, ...own } = sourceOf(context);
  const env = { ...context.environment(), ...variables };
  const files = [...(added.alone ? [] : own.files), ...(added.files ?? [])];
  const envFiles = [...own.envFiles, ...(added.envFiles ?? [])];
  const profiles = [...texts(scope, options.profiles), ...(added.profiles ?? [])];
  const bringsServices = added.files?.length || added.profiles?.length;
  const chosen = added.services?.length ? added.services : bringsServices ? [] : texts(scope, options.services);
  let input = options.override && JSON.stringify(renderValue(options.override, escaping(scope)));
  if (files.length === 0 && input === undefined) {
    throw new Failure(`there is no compose file in ${place.workdir}`, {
      at: AT_COMPOSE,
      help: "name it: `compose: path/to/compose.yaml`",
    });
  }

  const { secrets } = context;
  secrets.inSettings(Object.entries(variables));
  for (const file of envFiles) secrets.inEnvFile(file);
  for (const file of files) secrets.inComposeFile(file);

  const folder = files[0] === undefined ? place.workdir : dirname(files[0]);
  secrets.inFolder(folder);
  const flags = ["--project-directory", folder, ...each("--env-file", envFiles)];
  const from = { files, envFiles: envFiles.length > 0 ? envFiles : [`${folder}/.env`] };
  const cli = new ComposeCli({ programs, cwd: place.workdir, env, signal, flags });
  const source = [...each("-f", input ? [...files, "-"] : files), ...each("--profile", profiles)];
  const read = async (services: string[]): Promise<ComposeModel> =>
    withBuildContexts(await readOnly(services), readOnly);
  const readOnly = (services: string[]): Promise<ComposeModel> =>
    cli.resolve(["-p", place.project, ...source], { services, input }).catch((error: unknown) => {
      throw error instanceof Failure ? new Failure(error.message, { at: AT_COMPOSE }) : error;
    });
  if (input && added.alone) {
    // The override must not bring in halves of services that these files lack.
    const { services } = await cli.resolve(["-p", place.project, ...each("-f", files), "--profile", "*"]);
    const override: Partial<ComposeModel> = JSON.parse(input);
    const kept = Object.entries(override.services ?? {}).filter(([name]) => name in services);
    input = JSON.stringify({ ...override, services: Object.fromEntries(kept) });
  }
  // With -p, `${COMPOSE_PROJECT_NAME}` is the run's everywhere, but the files' own name is lost: both are asked at once.
  const ownName = async (): Promise<string | undefined> => {
    // The guards need the user's own stack whole. Where that is these very files, one reading serves both.
    const isPlain =
      !input && !options.env && !added.files && !place.origin && place.workdir === place.src && envFiles.length === 0;
    const known = isPlain ? await readOwnProject(context) : undefined;
    return known ?? (await cli.resolve(source, { input }).catch(() => undefined))?.name;
  };
  const [model, ownProject] = await Promise.all([read(chosen), ledger.record.ownProjects[0] ?? ownName()]);

  secrets.inModel(model);
  const starting = Object.keys(model.services);
  if (starting.length === 0 && !added.alone) {
    throw new Failure("the compose files start no service", {
      at: AT_COMPOSE,
      help: "turn a profile on: `compose: { profiles: [NAME] }`",
    });
  }
  const { processes = {} } = context.loaded.manifest.phases.launch ?? {};
  const dormant = commandServices(context).filter(
    (name) => !starting.includes(name) && !Object.hasOwn(processes, name),
  );
  if (dormant.length === 0 || added.alone) return { cli, from, ownProject, dormant: [], model };
  const whole = await read([...starting, ...dormant]).catch((error: unknown) => {
    const unknown = /no such service: (\S+)/.exec(messageOf(error))?.[1];
    throw unknown === undefined
      ? error
      : new Failure(`a command names "${unknown}", which is no service of the stack${suggest(unknown, starting)}`, {
          at: AT_COMPOSE,
        });
  });
  secrets.inModel(whole);
  return { cli, from, ownProject, dormant, model: whole };
}

/** Choosing services drops those that their builds name as `service:NAME`. These come back, to be built but not run. */
async function withBuildContexts(
  model: ComposeModel,
  read: (services: string[]) => Promise<ComposeModel>,
): Promise<ComposeModel> {
  const missing = Object.values(model.services)
    .flatMap(({ build }) => Object.values(build?.additional_contexts ?? {}))
    .flatMap((source) => /^service:(.+)/.exec(source)?.[1] ?? [])
    .filter((name) => !Object.hasOwn(model.services, name));
  if (missing.length === 0) return model;
  const more = await read(missing);
  const services = { ...model.services };
  for (const name of missing) {
    const { build, image, platform } = more.services[name] ?? {};
    services[name] = { build, image, platform, scale: 0, network_mode: "none" };
  }
  const secrets = more.secrets ? { secrets: { ...more.secrets, ...model.secrets } } : {};
  return withBuildContexts({ ...model, ...secrets, services }, read);
}

function commandServices({ loaded }: RunContext): string[] {
  const patterns = [
    "*.steps.*",
    "test.*.*",
    "test.*.*.invoke",
    "test.actions.*.invoke.sequence.*.invoke",
    "await_ready.poll.*",
  ];
  const named = patterns.flatMap((pattern) => selectTexts(loaded.manifest, `phases.${pattern}.service`));
  return [...new Set(named.map(({ value }) => value))];
}

function texts(scope: Scope, written: string | string[] = []): string[] {
  return [written].flat().map((text) => renderText(text, scope));
}

function each(flag: string, values: string[]): string[] {
  return values.flatMap((value) => [flag, value]);
}

/** Compose interpolates the override, and a `$` in a secret or a path must come through that. */
function escaping(scope: Scope): Scope {
  return {
    values: scope.values,
    port: (key) => scope.port(key),
    fixed: (name) => escaped(scope.fixed(name)),
    secret: (name) => escaped(scope.secret(name)),
    param: (name) => escaped(scope.param(name)),
  };
}
