import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import tar from "tar-stream";
import type { RunInfo } from "../../../context.js";
import { Failure } from "../../../errors.js";
import { typeOfPath } from "../../../host/file-changes.js";
import { within } from "../../../isolation/paths.js";
import type { SyncOutcome, SyncRequest } from "../../../providers/provider.js";
import { excerpt } from "../../../result/excerpt.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, EngineError } from "../engine/engine.js";
import { ProcInspector } from "./inside.js";
import { isRunning, serviceOf } from "./project.js";

/** These read a page from its file for each request. */
const FILE_SERVERS = /^(httpd|nginx:?|caddy)$/;

/** Copies files into a service's containers, and runs the command there. */
export async function syncInto(
  { signal, redactor }: RunInfo,
  engine: Engine,
  containers: Container[],
  { files, command }: SyncRequest,
): Promise<SyncOutcome> {
  const [first] = containers;
  // A command in a service that does not run gets a container made from the image.
  if (first === undefined || !containers.every(isRunning)) return files.length > 0 ? "rebuild" : "restart";
  // The engine would write through to the host, or below a tmpfs.
  const mounted = first.Mounts.filter(({ Type }) => Type !== "volume").map(({ Destination }) => Destination);
  const closed = [...mounted, ...Object.keys(first.HostConfig.Tmpfs ?? {})];
  if (files.some(({ target }) => closed.some((folder) => within(target, folder)))) return "rebuild";

  if (files.length > 0) {
    const archive = await archiveOf(files);
    try {
      await Promise.all(containers.map(({ Id }) => engine.containers.putArchive(Id, "/", archive, { signal })));
    } catch (error) {
      if (error instanceof EngineError) return "rebuild";
      throw error;
    }
  }
  if (command) {
    for (const { Id } of containers) {
      const { exitCode, output } = await engine.execs.capture(Id, { ...command, signal });
      if (exitCode === 0) continue;
      throw new Failure(`the sync+exec command of ${serviceOf(first)} exited with code ${exitCode}`, {
        output: excerpt(redactor.text(output), { lines: 40, characters: 4000 }),
      });
    }
    return "current";
  }
  // Nothing tells when a program that reloads by itself has done so, and until then a test would pass on old code.
  if (files.some(({ path }) => ["program", "setting"].includes(typeOfPath(path)))) return "restart";
  const inside = await new ProcInspector(engine).look(first, signal);
  return typeof inside === "object" && FILE_SERVERS.test(inside.program) ? "current" : "restart";
}

function archiveOf(files: SyncRequest["files"]): Promise<Buffer> {
  const archive = tar.pack();
  for (const { path, target } of files) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    const header = { name: target.slice(1), mode: (stats?.mode ?? 0) & 0o777 };
    if (stats?.isSymbolicLink()) archive.entry({ ...header, type: "symlink", linkname: readlinkSync(path) });
    else if (stats?.isFile()) archive.entry(header, readFileSync(path));
  }
  archive.finalize();
  return buffer(archive);
}
