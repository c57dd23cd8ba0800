import { dirname, join, relative, resolve } from "node:path";
import type { RunContext } from "../../../context.js";
import { credentialsOf } from "../../../egress/placeholders.js";
import { Failure } from "../../../errors.js";
import { defaultFiles } from "../../../host/compose-files.js";
import { realPath } from "../../../host/paths.js";
import { COMPOSE_PROJECT } from "../../../isolation/labels.js";
import { within } from "../../../isolation/paths.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { type Invocation, valuesOf } from "../../../platforms/docker/engine/compose-args.js";
import { movedVariables, stackFolders } from "../../../platforms/host/network/variables.js";
import { copyRoutes } from "../../../platforms/routes.js";
import { type Additions, resolveStack, sourceOf } from "../resolve.js";
import { withReferences } from "./references.js";
import type { Call } from "./shim.js";

/** What a script's command asks of the stack. */
export interface Request extends Required<Additions> {
  verb: string;
  /** The variables that the compose files see. */
  env: Record<string, string>;
}

/** What says where a command runs, or what it acts on. The compose files see these as the launch did. */
const AS_IN_LAUNCH =
  /^(PATH|PWD|OLDPWD|SHLVL|NODE_OPTIONS|DOCKER_\w+|COMPOSE_(PROJECT_NAME|FILE|PATH_SEPARATOR|PROFILES))$/;

/** Undefined when the command is about other files, or another project. */
export async function requestOf(context: RunContext, call: Call, invocation: Invocation): Promise<Request | undefined> {
  const { flags, options, verb, services, project = call.env.COMPOSE_PROJECT_NAME } = invocation;
  const paths = (flag: string): string[] => valuesOf(flags, flag).map((path) => resolve(call.cwd, path));
  const envFiles = paths("--env-file");
  const listed = paths("--file");
  const files =
    listed.length > 0 ? listed : defaultFiles(paths("--project-directory")[0] ?? call.cwd, call.env, envFiles);
  const own = stackFiles(context);
  const added = files.filter((file) => !own.has(realPath(file)));
  const alone = files.length > 0 && added.length === files.length;
  const usesStack = [...(alone ? withReferences(files) : files.map(realPath))].some((file) => own.has(file));
  // Files in one folder have one project's name, so they replace each other's services.
  const isBeside = [...own].some((file) => dirname(file) === dirname(realPath(files[0] ?? file)));
  if (alone && !usesStack && !isBeside) return undefined;
  if (!(await meansCopy(context, project || context.place.project, verb, usesStack))) return undefined;
  if (valuesOf(flags, "--file").some((file) => file === "-" || within(file, "/dev"))) {
    throw new Failure("a compose file that is piped in cannot be added to the run's copy", {
      help: "write it to a file, and name that with -f",
    });
  }

  const profiles = valuesOf(flags, "--profile");
  const { COMPOSE_PROFILES = "" } = call.env;
  if (profiles.length === 0 && COMPOSE_PROFILES !== context.environment().COMPOSE_PROFILES) {
    profiles.push(...COMPOSE_PROFILES.split(",").filter(Boolean));
  }
  const named = [...services, ...valuesOf(options, "--scale")].map((word) => word.replace(/=.*/, ""));
  return { verb, files: added, alone, envFiles, profiles, services: named, env: environmentOf(context, call) };
}

/** The launch's files, and those that a bare `docker compose` reads, in the checkout too where the run has a copy of it. */
export function stackFiles(context: RunContext): Set<string> {
  const { workdir, src } = context.place;
  const files = [...sourceOf(context).files, ...defaultFiles(workdir, context.environment(), [])];
  const inCheckout = files.filter((file) => within(file, workdir)).map((file) => join(src, relative(workdir, file)));
  return new Set([...files, ...inCheckout].map(realPath));
}

/** A script that runs the stack under a name of its own, such as `ci`, means the copy too, unless it has that up already. */
async function meansCopy(context: RunContext, project: string, verb: string, usesStack: boolean): Promise<boolean> {
  const { names = [], holder } = context.ledger.record.scriptProjects ?? {};
  const isNew = !names.includes(project) && !(await isStackProject(context, project));
  if (isNew) {
    if (!usesStack || holder !== undefined) return false;
    const { containers } = await engineOf(context);
    if ((await containers.list({ label: [`${COMPOSE_PROJECT}=${project}`] })).length > 0) return false;
  }
  const now = verb === "down" ? undefined : verb === "up" ? project : holder;
  context.ledger.update((record) => {
    record.scriptProjects = { names: isNew ? [...names, project] : names, holder: now };
  });
  return true;
}

async function isStackProject(context: RunContext, project: string): Promise<boolean> {
  const { place, loaded, ledger } = context;
  const known = [place.project, loaded.manifest.live?.project, ...ledger.record.ownProjects];
  if (known.includes(project)) return true;
  return ledger.record.ownProjects.length === 0 && project === (await resolveStack(context)).ownProject;
}

function environmentOf(context: RunContext, { cwd, env }: Call): Record<string, string> {
  const own = context.environment();
  // Where ports cannot be redirected, a command gets variables with the copy's. Services must not.
  const moved = movedVariables(own, [...stackFolders(context), cwd], copyRoutes(context).forwards);
  const secrets = credentialsOf(context).map(({ name }) => name);
  const isKept = ([name]: [string, string]): boolean =>
    AS_IN_LAUNCH.test(name) || secrets.includes(name) || (name in moved && moved[name] === env[name]);
  return Object.fromEntries([
    ...Object.entries(env).filter((entry) => !isKept(entry)),
    ...Object.entries(own).filter(isKept),
  ]);
}
