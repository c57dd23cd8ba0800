import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, stat, utimes } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import picomatch from "picomatch";
import tar from "tar-stream";
import { PASSED_OVER, searchesOf } from "../../host/glob.js";
import type { ExecRequest } from "../../providers/provider.js";

export interface ContainerFiles {
  workdir: string;
  /**
   * A tar archive of a file or folder, in which each name starts with that one's. Undefined when there is none.
   * It may leave out the names that are not wanted.
   */
  archive(path: string, isWanted: (name: string) => boolean): Promise<Readable | undefined>;
}

export type Wanted = NonNullable<ExecRequest["collect"]> & { cwd?: string };

/**
 * Notes the reports that are there before a command, and resolves to what collects its files afterwards. A report is
 * dated by whether the command wrote it, since the container's clock may not be ours.
 */
export async function prepareCollection(files: ContainerFiles, wanted: Wanted): Promise<() => Promise<void>> {
  const { reports = [], into } = wanted;
  const apart = await mkdtemp(`${into}-before-`);
  await collect(files, { ...wanted, globs: reports, into: apart });
  const before = await stampsIn(apart);
  await rm(apart, { recursive: true, force: true });
  // An archive keeps whole seconds, so the same report written again within one would look untouched.
  if ([...before.values()].some(({ mtimeMs }) => Math.abs(Date.now() - mtimeMs) < 1000)) await sleep(1000);
  return async () => {
    const earlier = reports.length > 0 ? await stampsIn(into) : undefined;
    await collect(files, wanted);
    for (const [name, { stamp }] of earlier ? await stampsIn(into) : []) {
      // An earlier command of the same action may have written it.
      const time = stamp === before.get(name)?.stamp ? (earlier?.get(name)?.mtimeMs ?? 0) : Date.now();
      await utimes(join(into, name), time / 1000, time / 1000);
    }
  };
}

async function stampsIn(folder: string): Promise<Map<string, { stamp: string; mtimeMs: number }>> {
  const stamps = new Map<string, { stamp: string; mtimeMs: number }>();
  for (const name of await readdir(folder, { recursive: true })) {
    const stats = await stat(join(folder, name));
    if (stats.isFile()) stamps.set(name, { stamp: `${stats.mtimeMs} ${stats.size}`, mtimeMs: stats.mtimeMs });
  }
  return stamps;
}

/** Copies the regular files that the globs match out of a container, by the rules of `filesMatching`. */
async function collect(files: ContainerFiles, { globs, into, cwd = "" }: Wanted): Promise<void> {
  const folder = posix.resolve("/", files.workdir, cwd);
  for (const [written, isExcluded] of await searchesOf(folder, globs)) {
    const { base, glob } = picomatch.scan(written, { unescape: true });
    const matches = picomatch(glob || "**", { dot: true });
    const top = posix.resolve(folder, base);
    const isWanted = (name: string): boolean => {
      const parts = name.split("/").slice(1);
      const inner = parts.join("/");
      const hidden = parts.includes("..") || parts.slice(0, -1).some((folder) => PASSED_OVER.has(folder));
      return !hidden && !isExcluded(posix.resolve(top, inner)) && (inner === "" || matches(inner));
    };
    // With the dot, a link to a folder is followed.
    const archive = await files.archive(glob === "" && top !== "/" ? top : `${top.replace(/\/$/, "")}/.`, isWanted);
    if (!archive) continue;
    const entries = tar.extract();
    const save = async (): Promise<void> => {
      for await (const entry of entries) {
        const { name, type, mtime = new Date() } = entry.header;
        if (type !== "file" || !isWanted(name)) {
          entry.resume();
          continue;
        }
        const path = join(into, posix.resolve("/", base, ...name.split("/").slice(1)));
        await mkdir(dirname(path), { recursive: true });
        await pipeline(entry, createWriteStream(path));
        await utimes(path, mtime, mtime);
      }
    };
    await Promise.all([pipeline(archive, entries), save()]);
  }
}
