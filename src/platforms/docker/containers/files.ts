import { posix } from "node:path";
import { within } from "../../../isolation/paths.js";
import { type ContainerFiles, prepareCollection, tarByExec, type Wanted } from "../../containers/collect.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, unlessMissing } from "../engine/engine.js";

export function prepareCollectionIn(
  engine: Engine,
  container: Container,
  wanted: Wanted,
): Promise<() => Promise<void>> {
  const files: ContainerFiles = {
    workdir: container.Config.WorkingDir,
    archive: (path) =>
      // The engine's archives do not see into a tmpfs.
      isInMemory(container, path)
        ? tarByExec((command) => engine.execs.run(container.Id, command), path)
        : unlessMissing(engine.containers.getArchive(container.Id, path)),
  };
  return prepareCollection(files, wanted);
}

function isInMemory({ HostConfig, Mounts }: Container, path: string): boolean {
  const mounted = Mounts.filter(({ Type }) => Type === "tmpfs").map(({ Destination }) => Destination);
  const folders = ["/dev/shm", ...Object.keys(HostConfig.Tmpfs ?? {}), ...mounted];
  return folders.some((folder) => within(posix.normalize(path), folder));
}
