import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { Failure, UsageError } from "../errors.js";
import { defaultEnvFiles, defaultFiles, initCommand } from "../host/compose-files.js";
import { parseEnvFile, readText } from "../host/env-file.js";
import { Programs } from "../host/programs.js";
import type { ComposeModel } from "../isolation/model.js";
import { ComposeCli } from "../platforms/docker/engine/compose-cli.js";
import { discoverStack } from "../providers/registry.js";
import { inheritedEnvironment } from "../run/environment.js";
import { describeOff, mainProfile, type Profiles, profilesOff } from "./profiles.js";

/** What `init` knows of a repo's stack. */
export interface ReadStack {
  /** Where `.testenv` goes. */
  folder: string;
  repo: string;
  /** Relative to `folder`. Undefined leaves the choice to Compose. */
  files: string[] | undefined;
  /** Relative to `folder`. Empty leaves the choice to Compose. */
  envFiles: string[];
  /** It holds the values of variables, so nothing is copied from it unchecked. */
  model: ComposeModel;
  /** With `${VARIABLE}` as written. Some versions of Compose cannot give this for every file. */
  written: ComposeModel | undefined;
  profiles: Profiles;
}

export interface StackFiles {
  compose?: string[];
  dotenv?: string[];
  provider?: string;
}

/** The stack that a provider finds, where there is no compose file or that provider is asked for. */
export async function findOtherStack(
  folder: string,
  { compose, dotenv = [], provider }: StackFiles,
): ReturnType<typeof discoverStack> {
  const env = inheritedEnvironment(process.env, []);
  const hasCompose = (): boolean =>
    compose !== undefined || dotenv.length > 0 || defaultFiles(folder, env, []).length > 0;
  if (provider === undefined ? hasCompose() : provider === "compose") return undefined;
  const found = await discoverStack({ folder, programs: new Programs(), environment: () => env }, provider);
  if (found || provider === undefined) return found;
  throw new UsageError(`there is nothing in ${folder} for launch.${provider}`);
}

export async function readStack(start: string, { compose: given, dotenv = [] }: StackFiles): Promise<ReadStack> {
  if (!existsSync(start) || !statSync(start).isDirectory()) throw new UsageError(`there is no folder ${start}`);
  const env = inheritedEnvironment(process.env, []);
  const givenEnv = dotenv.map((file) => locate("env", file, start));
  const files = given?.map((file) => locate("compose", file, start)) ?? defaultFiles(start, env, givenEnv);
  if (files[0] === undefined)
    throw new UsageError(`there is no compose.yaml in ${start}; name the stack's files: ${initCommand(start)}`);
  const project = dirname(files[0]);
  // Compose searches upward, and the manifest belongs beside what it found.
  const folder = !given && start.startsWith(`${project}/`) ? project : start;

  const envFiles = givenEnv.length > 0 ? givenEnv : given ? envFileAbove(folder, files) : [];
  const read = given || envFiles.length > 0 ? envFiles : defaultEnvFiles(folder, env, files);
  const setting = ["--project-directory", project, ...read.flatMap((file) => ["--env-file", file])];
  const cli = new ComposeCli({ programs: new Programs(), cwd: folder, env, flags: setting });
  const flags = files.flatMap((file) => ["-f", file]);
  const resolveWith = (profile: string | undefined): Promise<[ComposeModel, ComposeModel | undefined]> => {
    const chosen = profile === undefined ? flags : [...flags, "--profile", profile];
    return Promise.all([
      cli.resolve(chosen),
      cli.resolve(chosen, { services: ["--no-interpolate"] }).catch(() => undefined),
    ]);
  };
  const asItIs = resolveWith(undefined);
  // Without a profile it may not resolve at all, as when a proxy depends on a service in one.
  const [plain, all] = await Promise.all([
    asItIs.then(([model]) => model).catch(() => undefined),
    cli.resolve([...flags, "--profile", "*"]).catch(() => undefined),
  ]);
  const main = mainProfile(plain, all);
  const withMain = main === undefined ? undefined : await resolveWith(main).catch(() => undefined);
  const [model, written] = withMain ?? (await asItIs);
  const profiles = { chosen: withMain && main, off: profilesOff(model, all) };
  if (Object.keys(model.services).length === 0) {
    const them = profiles.off.size > 0 ? `: all are behind the profiles ${describeOff(profiles.off)}` : "";
    throw new Failure(`the compose files start no service${them}`, {
      help: "name the profiles to test in COMPOSE_PROFILES, in .env",
    });
  }
  const fromFolder = (paths: string[]): string[] => paths.map((path) => relative(folder, path));
  // An override file is often one developer's own, and naming it would break every other checkout.
  const named = given || (files.length === 1 && project === folder) ? fromFolder(files) : undefined;
  const repo = project === folder ? model.name : basename(folder);
  return { folder, repo, files: named, envFiles: fromFolder(envFiles), model, written, profiles };
}

/** The folder's .env, when the compose files lie below with none of their own, and read a variable that it sets. */
function envFileAbove(folder: string, files: string[]): string[] {
  const path = join(folder, ".env");
  if (existsSync(join(dirname(files[0] ?? ""), ".env"))) return [];
  const { values } = parseEnvFile(readText(path), {});
  const used = files.flatMap((file) => [...readText(file).matchAll(/\$\{?(\w+)/g)]);
  return used.some(([, name = ""]) => Object.hasOwn(values, name)) ? [path] : [];
}

function locate(kind: string, file: string, folder: string): string {
  const found = [resolve(file), resolve(folder, file)].find((path) => existsSync(path));
  if (!found) throw new UsageError(`there is no ${kind} file ${file}`);
  return found;
}
