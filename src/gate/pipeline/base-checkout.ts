import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { checkOut } from "../../host/git-checkout.js";
import { rootOf } from "../../host/git-history.js";
import { within } from "../../isolation/paths.js";
import { loadManifest } from "../../manifest/load.js";
import type { LoadedManifest } from "../../manifest/problem.js";
import { literalGlob } from "../../manifest/quoting.js";
import { declaredSecrets } from "../../manifest/secrets.js";
import type { RunResult } from "../../result/schema.js";
import type { FinishedRun } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import { realPath } from "../../stack/survey/host-paths.js";
import { hasSelection, isPartial } from "../decision/baseline.js";

export interface BaseRequest {
  commit: string;
  candidate: FinishedRun;
  gitEnv?: Record<string, string>;
}

/** These belong to the machine, even where they lie inside the repository. */
const MACHINE_VARIABLES = /^(HOME|TMPDIR|DOCKER_.*|XDG_.*)$/;

/** Checks the base commit out in `scratch`, and returns what to run there. Nothing in it leads to the change's files. */
export async function checkOutBase(
  loaded: LoadedManifest,
  options: AttemptOptions,
  { commit, candidate, gitEnv }: BaseRequest,
  scratch: string,
): Promise<{ loaded: LoadedManifest; options: AttemptOptions }> {
  const root = (await rootOf({ cwd: loaded.src })) ?? loaded.src;
  // Compose names a project after its folder, and the live stack is found by that name.
  const checkout = join(scratch, basename(root));
  await checkOut({ cwd: root, env: gitEnv }, commit, checkout);
  const there = (path: string): string | undefined => {
    const real = realPath(path);
    return within(real, root) ? join(checkout, relative(root, real)) : undefined;
  };
  const [file, src] = [there(loaded.file), there(loaded.src)];
  if (!file || !src || !existsSync(file)) throw new Error("it does not have this manifest");
  const base = withSecretsOf(loaded, loadManifest(file, { src }));

  // Such as ${PWD} in a compose file's bind, or $PYTHONPATH. Two slashes start a URL's host.
  const redirected = (value: string): string =>
    value.replaceAll(/[^:]+/g, (part) => (/^\/(?!\/)/.test(part) && there(part)) || part);
  const { profile, concurrency, signal, onScratch, onEvent, workdir, params = {}, env = process.env } = options;
  const declared = Object.entries(params).filter(([name]) => Object.hasOwn(base.manifest.params ?? {}, name));
  return {
    loaded: base,
    options: {
      ...{ profile, concurrency, signal, onScratch, commit },
      runClass: "regression",
      env: Object.fromEntries(
        Object.entries(env).map(([name, value]) => [
          name,
          MACHINE_VARIABLES.test(name) ? value : value && redirected(value),
        ]),
      ),
      params: Object.fromEntries(declared.map(([name, value]) => [name, redirected(value)])),
      workdir: workdir && there(workdir),
      only: isPartial(candidate.result) ? sameActions(candidate.result, loaded, base) : undefined,
      runsFolder: join(candidate.folder, "base"),
      ownFiles: [...(options.ownFiles ?? []), candidate.folder],
      // Its actions would read as the candidate's own.
      onEvent: (event) => (event.type === "waiting" ? onEvent?.(event) : undefined),
    },
  };
}

/** The base runs in the candidate's environment, so a secret that the change declares must be redacted there too. */
function withSecretsOf(candidate: LoadedManifest, base: LoadedManifest): LoadedManifest {
  const { manifest } = base;
  const own = new Set(declaredSecrets(manifest, "").map(({ name }) => name));
  const added = declaredSecrets(candidate.manifest, "").filter(({ name }) => !own.has(name));
  const secrets = [...(manifest.requires?.secrets ?? []), ...added.map(({ name }) => ({ name, profiles: [] }))];
  return { ...base, manifest: { ...manifest, requires: { ...manifest.requires, secrets } } };
}

/** By name, because an action more or less deals the shards differently. The first shard takes the removed ones. */
function sameActions(candidate: RunResult, change: LoadedManifest, { manifest }: LoadedManifest): string[] {
  const wanted = new Set(candidate.actions.map(({ name }) => name));
  const kept = new Set(change.manifest.phases.test.actions.map(({ name }) => name));
  const takesRemoved = candidate.shard?.index === 1 && !hasSelection(candidate);
  const shared = manifest.phases.test.actions.filter(
    ({ name }) => wanted.has(name) || (takesRemoved && !kept.has(name)),
  );
  if (shared.length === 0) throw new Error("it has none of these actions");
  return shared.map(({ name }) => literalGlob(name));
}
