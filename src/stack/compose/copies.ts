import type { Stats } from "node:fs";
import { chmod, chown, lstat, mkdir, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { shortPath, within } from "../../isolation/paths.js";
import type { PrivateBind } from "../../isolation/rule.js";
import { Failure } from "../../manifest/problem.js";
import type { RunContext } from "../context.js";
import { realPath } from "../survey/host-paths.js";
import { AT_COMPOSE } from "./resolve.js";

/** Well below any system's limit on a command line. */
const PATHS_PER_COPY = 200;

/** Makes the stand-ins. They mirror the host's tree, so a bind inside another stays inside it. */
export async function makeCopies(context: RunContext, binds: PrivateBind[]): Promise<void> {
  const kept = [context.place.scratch, dirname(context.place.folder)].map(realPath);
  const make = async (bind: PrivateBind): Promise<void> => {
    const inner = binds.filter((other) => parentOf(other, binds) === bind);
    const stats = await lstat(bind.source).catch(() => undefined);
    if (!(await lstat(bind.path).catch(() => undefined))) {
      await mkdir(dirname(bind.path), { recursive: true });
      if (bind.mode === "empty" || stats === undefined) await makeEmpty(bind.path, stats);
      else {
        const emptied = binds.filter(({ mode, source }) => mode === "empty" && within(source, bind.source));
        await copy(context, bind.source, bind.path, [
          ...emptied.map(({ source }) => source),
          ...kept.filter((path) => path !== bind.source),
        ]);
      }
    }
    await Promise.all(inner.map(make));
  };
  await Promise.all(binds.filter((bind) => parentOf(bind, binds) === undefined).map(make));
}

/** The nearest of the binds that holds this one. */
export function parentOf({ source }: { source: string }, binds: PrivateBind[]): PrivateBind | undefined {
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

/** `cp -a` keeps owners, modes, times and links, and shares blocks where the file system can. */
async function copy(context: RunContext, source: string, target: string, without: string[]): Promise<void> {
  const holds = (folder: string): boolean => without.some((path) => within(path, folder));
  if (!holds(source)) return cp(context, [source], target);
  await makeEmpty(target, await lstat(source));
  const names = (await readdir(source)).filter((name) => !without.includes(join(source, name)));
  const whole = names.map((name) => join(source, name)).filter((path) => !holds(path));
  for (let at = 0; at < whole.length; at += PATHS_PER_COPY)
    await cp(context, whole.slice(at, at + PATHS_PER_COPY), target);
  for (const name of names)
    if (holds(join(source, name))) await copy(context, join(source, name), join(target, name), without);
}

async function cp(context: RunContext, sources: string[], target: string): Promise<void> {
  const { programs, signal, place } = context;
  const env = { PATH: context.environment().PATH ?? "/usr/bin:/bin", LC_ALL: "C" };
  const { exitCode, stderr } = await programs.capture({ file: "cp", args: ["-a", ...sources, target], env, signal });
  // A file that the live stack removed while we were copying is no loss.
  const problem = stderr.split("\n").find((line) => line !== "" && !/No such file or directory|is a socket/.test(line));
  if (exitCode === 0 || problem === undefined) return;
  const path = shortPath(/'(\/[^']+)'/.exec(problem)?.[1] ?? sources[0] ?? "", place.workdir);
  throw new Failure(`a writable bind could not be copied: ${problem}`, {
    at: AT_COMPOSE,
    help: `if that is data, start without it: \`binds: { ${JSON.stringify(path)}: empty }\` under launch.compose`,
  });
}
