import type { Stats } from "node:fs";
import { chmod, chown, lstat, mkdir, readdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { RunContext } from "../../context.js";
import { realPath } from "../../host/paths.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { within } from "../../isolation/paths.js";
import type { PrivateBind } from "../../isolation/rule.js";
import { copyInto } from "./copying.js";

/** Well below any system's limit on a command line. */
const PATHS_PER_COPY = 200;

/** Makes the stand-ins. They mirror the host's tree, so a bind inside another stays inside it. */
export async function makeCopies(context: RunContext, binds: PrivateBind[]): Promise<void> {
  const kept = [context.place.scratch, dirname(context.place.folder)].map(realPath);
  const parents = new Map(binds.map((bind) => [bind, parentOf(bind, binds)]));
  const make = async (bind: PrivateBind): Promise<void> => {
    const inner = binds.filter((other) => parents.get(other) === bind);
    const stats = await lstat(bind.source).catch(() => undefined);
    if (!(await lstat(bind.path).catch(() => undefined))) {
      await mkdir(dirname(bind.path), { recursive: true });
      if (bind.mode === "empty" || stats === undefined) await makeEmpty(bind.path, stats);
      else {
        const emptied = binds.filter(({ mode, source }) => mode === "empty" && within(source, bind.source));
        await copy(
          context,
          bind.source,
          bind.path,
          leftOut([
            ...emptied.map(({ source }) => source),
            ...binds.flatMap(({ source, without = [] }) => (within(source, bind.source) ? without : [])),
            ...kept.filter((path) => path !== bind.source),
          ]),
        );
      }
    }
    await allSettledOrThrow(inner.map(make));
  };
  await allSettledOrThrow(binds.filter((bind) => parents.get(bind) === undefined).map(make));
}

/** The nearest of the binds that holds this one. */
function parentOf({ source }: { source: string }, binds: PrivateBind[]): PrivateBind | undefined {
  const above = binds.filter((other) => other.source !== source && within(source, other.source));
  return above.sort((a, b) => b.source.length - a.source.length)[0];
}

async function makeEmpty(path: string, like: Stats | undefined): Promise<void> {
  await (like?.isFile() ? writeFile(path, "") : mkdir(path));
  if (like === undefined) return;
  const owned = await chown(path, like.uid, like.gid).then(
    () => true,
    () => like.uid === process.getuid?.(),
  );
  // The original's owner must still be able to write. The scratch folder keeps everyone else out.
  await chmod(path, owned ? like.mode : like.mode | (like.isFile() ? 0o666 : 0o777));
}

interface LeftOut {
  paths: Set<string>;
  /** The folders that hold one of the paths, at any depth. */
  above: Set<string>;
}

function leftOut(paths: string[]): LeftOut {
  const above = new Set<string>();
  for (const path of paths)
    for (let folder = dirname(path); !above.has(folder); folder = dirname(folder)) above.add(folder);
  return { paths: new Set(paths), above };
}

async function copy(context: RunContext, source: string, target: string, without: LeftOut): Promise<void> {
  if (!without.above.has(source)) return copyInto(context, [source], dirname(target));
  await makeEmpty(target, await lstat(source));
  const paths = (await readdir(source)).map((name) => join(source, name)).filter((path) => !without.paths.has(path));
  const whole = paths.filter((path) => !without.above.has(path));
  for (let at = 0; at < whole.length; at += PATHS_PER_COPY)
    await copyInto(context, whole.slice(at, at + PATHS_PER_COPY), target);
  for (const path of paths)
    if (without.above.has(path)) await copy(context, path, join(target, basename(path)), without);
}
