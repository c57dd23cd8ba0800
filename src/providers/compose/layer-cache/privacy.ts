import { homedir } from "node:os";
import { join, relative } from "node:path";
import picomatch from "picomatch";
import type { PlatformContext } from "../../../context.js";
import { readText } from "../../../host/env-file.js";
import { git } from "../../../host/git.js";
import { rootOf } from "../../../host/git-history.js";
import { ignoring } from "../../../host/ignoring.js";
import { realPath } from "../../../host/paths.js";
import { fullTag } from "../../../isolation/foreign.js";
import { type ComposeBuild, type ComposeModel, literal } from "../../../isolation/model.js";
import { within } from "../../../isolation/paths.js";
import { declaredSecrets } from "../../../manifest/secrets.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { unlessMissing } from "../../../platforms/docker/engine/errors.js";
import { likelySecrets } from "../../../secrets/likely.js";
import { ignoredBy } from "../dockerfile.js";
import type { Privacy } from "./public-part.js";

/** Such as a version or a flag. */
const PLAIN_VALUE = /^[\w.-]{0,11}$/;
const SETTING_FILES = ["*.yaml", "*.yml", "*.env", "*.env.*", "*Dockerfile*"].map((glob) => `:(top)${glob}`);
/** Git shows these decrypted, and as committed. */
const ENCRYPTED = ["git-crypt", "crypt"].map((filter) => `:(attr:filter=${filter})`);
const REGISTRY_TIMEOUT_MS = 10_000;

export interface BuildPrivacy extends Privacy {
  /** The paths, from the build's context, that are not as committed. */
  uncommitted: string[];
  /** Those of them that a COPY of the glob takes. */
  takenBy(glob: string): string[];
}

/** A pull request can read what is committed and pull what is public. All else that a build takes may be a secret. */
export async function privacyOf(
  context: PlatformContext,
  model: ComposeModel,
  build: ComposeBuild,
): Promise<BuildPrivacy> {
  const args = Object.entries(build.args ?? {}).map(async ([name, value]) => {
    const text = value === null ? context.environment()[name] : literal(value);
    return text !== undefined && (await isSecret(context, name, text)) ? [name] : [];
  });
  const uncommitted = await uncommittedIn(context, build);
  const secrets = (await Promise.all(args)).flat();
  const isIgnored = ignoring(ignoredBy(build));
  const visible = uncommitted.filter((path) => path === "." || !isIgnored(path));
  const own = Object.values(model.services).flatMap(({ build, image }) => (build && image ? fullTag(image) : []));
  const takenBy = (glob: string): string[] => {
    const matches = picomatch([glob, `${glob}/**`], { dot: true });
    const { base } = picomatch.scan(glob);
    return visible.filter((path) => [path, glob].includes(".") || matches(path) || within(base, path));
  };
  return {
    uncommitted,
    takenBy,
    argument: (name) => (secrets.includes(name) ? `the build argument ${name} may be a secret` : undefined),
    source(glob) {
      if (/^(git@|ssh:)/.test(glob)) return "it fetches by SSH";
      const all = takenBy(glob);
      const taken = all.find((path) => path.includes(".env")) ?? all[0];
      return (
        taken && `it takes ${taken === "." ? "a context" : taken}, which is not as this repository has committed it`
      );
    },
    async image(reference) {
      if (reference in (build.additional_contexts ?? {}) || own.includes(fullTag(reference)))
        return "it starts from another context or build of the stack";
      return (await isPublic(context, reference)) ? undefined : `${reference} cannot be pulled without a login`;
    },
  };
}

async function isSecret(context: PlatformContext, name: string, value: string): Promise<boolean> {
  const { loaded, place, redactor, environment } = context;
  const declared = declaredSecrets(loaded.manifest, place.profile).flatMap((it) => environment()[it.name] || []);
  if (declared.some((secret) => value.includes(secret)) || value.includes("\n")) return true;
  if (PLAIN_VALUE.test(value) && likelySecrets([[name, value]]).length === 0 && redactor.text(value) === value)
    return false;
  return (await git(place.workdir, ["grep", "-qFw", "-e", value, "HEAD", "--", ...SETTING_FILES])) === undefined;
}

/** `.` where git cannot vouch for any of it. */
async function uncommittedIn({ place }: PlatformContext, build: ComposeBuild): Promise<string[]> {
  const cwd = realPath(literal(build.context ?? "."));
  const [root, own] = await Promise.all([rootOf({ cwd }), rootOf({ cwd: place.workdir })]);
  if (root === undefined || root !== own) return ["."];
  const lists = await Promise.all([
    git(cwd, ["ls-files", "-z", "--stage"]),
    git(cwd, ["ls-files", "-z", "--others", "--directory"]),
    git(cwd, ["ls-files", "-z", "--", ...ENCRYPTED]),
    git(cwd, ["--no-optional-locks", "diff", "-z", "--name-only", "--no-renames", "--relative", "HEAD", "--"]),
  ]);
  if (lists.includes(undefined)) return ["."];
  const [staged = [], ...others] = lists.map((list = "") => list.split("\0").filter(Boolean));
  // A submodule may be private. And .git may hold the job's token.
  const submodules = staged.flatMap((line) => /^160000 .*?\t(.*)/s.exec(line)?.[1] ?? []);
  const paths = [...others.flat(), ...submodules].map((path) => relative(cwd, join(cwd, path)) || ".");
  return cwd === root ? [...paths, ".git"] : paths;
}

/** Without a login, a build can only have pulled what anyone can. Otherwise the registry is asked without one. */
async function isPublic(context: PlatformContext, reference: string): Promise<boolean> {
  const { api } = await engineOf(context);
  const name = encodeURIComponent(reference);
  const history = await unlessMissing(api.json<{ CreatedBy: string }[]>({ path: `/images/${name}/history` }));
  const mayBeBuiltHere = history?.some(({ CreatedBy }) => CreatedBy !== "");
  if (!mayBeBuiltHere && !hasLogin(context.environment(), reference)) return true;
  return api.json({ path: `/distribution/${name}/json`, timeoutMs: REGISTRY_TIMEOUT_MS }).then(
    () => true,
    () => false,
  );
}

function hasLogin(env: Readonly<Record<string, string>>, reference: string): boolean {
  const folder = env.DOCKER_CONFIG || join(env.HOME ?? homedir(), ".docker");
  const { auths, credHelpers } = JSON.parse(readText(join(folder, "config.json")) || "{}");
  const registry = /^([^/]*[.:][^/]*|localhost)\//.exec(reference)?.[1] ?? "docker.io";
  const hosts = Object.keys({ ...auths, ...credHelpers });
  return env.DOCKER_AUTH_CONFIG !== undefined || hosts.some((host) => host.includes(registry));
}
