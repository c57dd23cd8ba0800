import { posix } from "node:path";
import { PassThrough, type Readable } from "node:stream";
import { within } from "../../../isolation/paths.js";
import { prepareCollection, type Wanted } from "../../containers/collect.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, unlessMissing } from "../engine/engine.js";

export function prepareCollectionIn(
  engine: Engine,
  container: Container,
  wanted: Wanted,
): Promise<() => Promise<void>> {
  const archive = (path: string): Promise<Readable | undefined> => archiveOf(engine, container, path);
  return prepareCollection({ workdir: container.Config.WorkingDir, archive }, wanted);
}

async function archiveOf(engine: Engine, container: Container, path: string): Promise<Readable | undefined> {
  if (!isInMemory(container, path)) return unlessMissing(engine.containers.getArchive(container.Id, path));
  // The engine's archives do not see into a tmpfs.
  const archive = new PassThrough();
  const argv = ["tar", "-cf", "-", "-C", posix.dirname(path), posix.basename(path)];
  const onOutput = (chunk: Buffer, stream: string): unknown => stream === "stdout" && archive.write(chunk);
  return (await engine.execs.run(container.Id, { argv, onOutput })) === 0 ? archive.end() : undefined;
}

function isInMemory({ HostConfig, Mounts }: Container, path: string): boolean {
  const mounted = Mounts.filter(({ Type }) => Type === "tmpfs").map(({ Destination }) => Destination);
  const folders = ["/dev/shm", ...Object.keys(HostConfig.Tmpfs ?? {}), ...mounted];
  return folders.some((folder) => within(posix.normalize(path), folder));
}
