import { join, relative } from "node:path";
import type { RunInfo } from "../../context.js";
import { type FileChange, typeOfPath } from "../../host/file-changes.js";
import { realPath } from "../../host/paths.js";
import { shortPath, within } from "../../isolation/paths.js";
import type { BuiltIn, WatchRule } from "../../providers/provider.js";
import { dataOutdatedBy } from "./made-data.js";
import { NO_UPDATE, repoOf, type Snapshot, type StepInput, stepsOf, type Update } from "./snapshot.js";

/** What these changes of files ask of the stack. */
export async function dueFor(
  { place, loaded }: Pick<RunInfo, "place" | "loaded">,
  { sources, stepInputs }: Pick<Snapshot, "sources" | "stepInputs">,
  changes: FileChange[],
): Promise<Update> {
  if (changes.length === 0) return NO_UPDATE;
  const { mounted, builtIn, watched = [], oneShots = {}, settingFiles = [] } = sources;
  const [holders, rulesOver] = await Promise.all([holdersOf([...builtIn, ...stepInputs]), rulesOf(watched)]);
  const [repo, manifest, ours] = [repoOf(place), realPath(place.manifest), realPath(join(place.src, ".testenv"))];
  const launch = { repo, oneShots, settingFiles, hasSteps: stepsOf(loaded).length > 0 };
  const [rebuild, restart, sync] = [new Set<string>(), new Set<string>(), new Map<WatchRule, string[]>()];
  for (const { path, kind } of changes.filter((it) => it.path !== manifest)) {
    const relaunch = (why: string): Update => ({ ...NO_UPDATE, relaunch: `${shortPath(path, repo)} ${why}` });
    // A service that takes in the whole repo does not read the tests' tables.
    const reads = (it: { path: string }): boolean =>
      within(it.path, ours) || !within(path, ours) || typeOfPath(path) === "program";
    const mounts = mounted.filter((it) => within(path, it.path) && reads(it));
    const readers = mounts.map(({ service }) => service);
    const held = holders(path).filter((it) => it.service === undefined || reads(it));
    const fixed = held.find(({ service }) => service === undefined);
    if (fixed) return relaunch(`changed, which is part of ${fixed.into}`);
    const rules = rulesOver(path).filter(({ rule }) => reads(rule));
    const followed = rules.filter(({ applies }) => applies);
    const unconcerned = rules.flatMap(({ rule, applies }) =>
      applies || rule.action !== "restart" ? [] : rule.service,
    );
    const ways = { holders: [...mounts, ...held], rules: followed.map(({ rule }) => rule), unconcerned };
    const outdated = dataOutdatedBy({ path, kind }, ways, launch);
    if (outdated) return relaunch(outdated);

    for (const { rule, isLeftOut } of followed) {
      const { service, action } = rule;
      const isMounted = readers.includes(service);
      if (isLeftOut && !isMounted && action !== "restart") continue;
      if (action === "rebuild") rebuild.add(service);
      else if (action === "restart" || (isMounted && action !== "sync+exec")) restart.add(service);
      // A container that a reset makes anew would have the image's copy again.
      else if (kind === "deleted" && !isMounted) rebuild.add(service);
      else {
        if (!sync.has(rule)) sync.set(rule, []);
        if (!isMounted) sync.get(rule)?.push(path);
      }
    }
    for (const service of readers) if (!rules.some(({ rule }) => rule.service === service)) restart.add(service);
    // Whatever the rules pass over, no container may keep an old copy of it.
    for (const { service = "" } of held)
      if (!followed.some(({ rule }) => rule.service === service && rule.action !== "restart")) rebuild.add(service);
  }
  return {
    ...NO_UPDATE,
    rebuild: [...rebuild],
    restart: [...restart],
    sync: [...sync].map(([rule, paths]) => ({ rule, paths })),
  };
}

export function joined(first: Update, second: Update): Update {
  const both = (a: string[] = [], b: string[] = []): string[] => [...new Set([...a, ...b])];
  const sync = new Map<string, Update["sync"][number]>();
  for (const { rule, paths } of [...first.sync, ...second.sync]) {
    const key = JSON.stringify(rule);
    sync.set(key, { rule, paths: both(sync.get(key)?.paths, paths) });
  }
  return {
    relaunch: second.relaunch ?? first.relaunch,
    rebuild: both(first.rebuild, second.rebuild),
    reconfigure: both(first.reconfigure, second.reconfigure),
    restart: both(first.restart, second.restart),
    sync: [...sync.values()],
  };
}

export function isIdle({ relaunch, rebuild, reconfigure, restart, sync }: Update): boolean {
  return relaunch === undefined && [rebuild, reconfigure, restart, sync].flat().length === 0;
}

/** Gives what a file is built into. */
export async function holdersOf(all: StepInput[]): Promise<(file: string) => BuiltIn[]> {
  const tests = await Promise.all(all.map(({ path, ignore }) => matcher(path, ignore)));
  return (file) =>
    all.filter(
      ({ path, sparesCode }, index) => within(file, path) && !tests[index]?.(file) && !(sparesCode && isCode(file)),
    );
}

/** A shell script is more often a step's than a service's. */
function isCode(file: string): boolean {
  return typeOfPath(file) === "program" && !file.endsWith("sh");
}

interface RuleMatch {
  rule: WatchRule;
  /** Its `ignore` and `include` take the file in. */
  applies: boolean;
  /** The service's build passes the file over. */
  isLeftOut: boolean;
}

/** Gives the rules whose path holds a file. */
async function rulesOf(rules: WatchRule[]): Promise<(file: string) => RuleMatch[]> {
  const tests = await Promise.all(
    rules.map(async (rule) => {
      const { path, ignore, include, context = { path } } = rule;
      const [isIgnored, isIncluded, isLeftOut] = await Promise.all([
        matcher(path, ignore),
        matcher(path, include),
        matcher(context.path, context.ignore),
      ]);
      return (file: string): RuleMatch[] => {
        if (!within(file, path)) return [];
        const applies = !isIgnored(file) && (!include?.length || isIncluded(file));
        return [{ rule, applies, isLeftOut: isLeftOut(file) }];
      };
    }),
  );
  return (file) => tests.flatMap((test) => test(file));
}

async function matcher(folder: string, globs: string[] = []): Promise<(file: string) => boolean> {
  if (globs.length === 0) return () => false;
  const matches = (await import("../../host/ignoring.js")).ignoring(globs);
  return (file) => file !== folder && within(file, folder) && matches(relative(folder, file));
}
