import { stateOf, typeOfPath } from "../../host/file-changes.js";
import { kindOf, realPath } from "../../host/paths.js";
import { allSourceFiles, type SourceFile } from "../../host/source-files.js";
import { within } from "../../isolation/paths.js";
import type { Sources } from "../../providers/provider.js";
import { isFailure } from "../../result/status.js";
import type { Session } from "../session.js";
import { holdersOf } from "./due.js";
import {
  launchOf,
  NO_UPDATE,
  pathsInSteps,
  repoOf,
  type StepInput,
  sourceRoots,
  stepsOf,
  writeNote,
} from "./snapshot.js";

const NO_TEMPLATES = [".testenv", "**/*.md"];

/** For a stack that is about to be kept. */
export async function takeSnapshot(session: Session): Promise<void> {
  const { context, phases, startedAt, launchedAtMs = Date.now() } = session;
  const { place, loaded, signal } = context;
  const repo = repoOf(place);
  const isLaunched = !signal.aborted && !phases.list("").some((it) => it.phase !== "test" && isFailure(it.status));
  const sources = await sourcesOf(session, repo).catch((error: unknown) => {
    if (isLaunched) throw error;
    return { mounted: [], builtIn: [] };
  });
  const files = await allSourceFiles(sourceRoots(place, sources));
  const isProgramSince = ({ path, stats }: SourceFile, ms: number): boolean =>
    stats.ctimeMs > ms && typeOfPath(path) === "program";

  const named = pathsInSteps(loaded, repo);
  const stepInputs: StepInput[] = files
    .filter(({ path, isCertain }) => isCertain && named.has(path))
    .map(({ path }) => ({ into: "the manifest's steps", path }));
  const fixed = sources.builtIn.filter(({ service, path }) => service === undefined && !within(repo, path));
  const written = files
    .filter(({ stats: { ctimeMs } }) => ctimeMs > startedAt.getTime() && ctimeMs <= launchedAtMs)
    .map(({ path }) => path);
  const isBuilt = (path: string): boolean =>
    typeOfPath(path) === "program" || fixed.some((it) => within(path, it.path));
  // Nothing tells from which files a step built its code, or rendered the stack's objects.
  if (written.some(isBuilt) || fixed.some(({ path }) => within(path, realPath(place.scratch))))
    stepInputs.push({ into: "what the manifest's steps built", path: repo });
  else if (stepsOf(loaded).length > 0 && takesRendered(sources, written, realPath(place.scratch)))
    stepInputs.push({ into: "what the manifest's steps rendered", path: repo, ignore: NO_TEMPLATES, sparesCode: true });

  const holders = await holdersOf([...sources.builtIn, ...stepInputs]);
  const states = files.map((file) => [
    file.path,
    // The launch may have read it before this edit.
    file.isCertain && isProgramSince(file, launchedAtMs)
      ? { stamp: "" }
      : stateOf(file, { hashed: holders(file.path).length > 0 }),
  ]);
  const unfinished = isLaunched ? undefined : { ...NO_UPDATE, relaunch: "its last launch did not finish" };
  const launch = launchOf(loaded);
  writeNote(place, "snapshot", { sources, stepInputs, launch, files: Object.fromEntries(states), unfinished });
}

/** Whether the stack takes in a file that the steps have written, to the repo or to the run's folders. */
function takesRendered({ mounted, builtIn, settingFiles = [] }: Sources, written: string[], scratch: string): boolean {
  const taken = [...[...mounted, ...builtIn].map(({ path }) => path), ...settingFiles];
  return taken.some((path) =>
    within(path, scratch) ? kindOf(path) === "file" : written.some((file) => within(file, path)),
  );
}

async function sourcesOf({ context: { place }, facts, stack }: Session, repo: string): Promise<Sources> {
  if (stack === undefined) return { mounted: [], builtIn: [] };
  const known = within(place.workdir, place.scratch) ? undefined : await facts.plan?.sources?.(stack.layout);
  return known ?? { mounted: [], builtIn: [{ into: "the stack", path: repo }] };
}
