import type { Entry } from "../../../checks/tree.js";
import type { PlatformContext } from "../../../context.js";
import { isSystemPath, within } from "../../../isolation/paths.js";
import type { MountRequest } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { EngineError } from "../engine/errors.js";
import { withHelper } from "../engine/helper.js";
import type { Snapshot } from "../live/snapshot.js";
import { archiveTree } from "./archive.js";

export interface LiveMount {
  type: "volume" | "bind";
  source: string;
}

/** Where the live stack can write. A system folder, as a monitoring agent mounts it, is not its data. */
export function liveMounts(
  { containers, volumes }: Snapshot,
  moreBinds: string[] = [],
): { mounts: LiveMount[]; system: string[] } {
  const binds = [...new Set([...containers.flatMap(({ writableBinds }) => writableBinds), ...moreBinds])].filter(
    (path) => !path.endsWith(".sock"),
  );
  const data = binds.filter((path) => !isSystemPath(path));
  const outermost = data.filter((path) => !data.some((other) => other !== path && within(path, other)));
  return {
    mounts: [
      ...volumes.map(({ name }): LiveMount => ({ type: "volume", source: name })),
      ...outermost.map((source): LiveMount => ({ type: "bind", source })),
    ],
    system: binds.filter(isSystemPath),
  };
}

/**
 * Calls `read` for each mount that still exists. The files come from a helper that has them read-only:
 * asking the live container for them would block its execs, logs and health checks meanwhile.
 */
export async function readMounts(
  context: PlatformContext,
  engine: Engine,
  wanted: LiveMount[],
  read: (mount: LiveMount, open: () => AsyncIterable<Entry>) => Promise<void>,
): Promise<void> {
  const { labels, signal } = context;
  // Mounting a volume that is gone would create it.
  const volumes = new Set((await engine.volumes.list({}, { signal })).map(({ Name }) => Name));
  let mounts = wanted.filter(({ type, source }) => type === "bind" || volumes.has(source));
  while (mounts.length > 0) {
    try {
      return await withHelper(engine, labels, mounts.map(requestFor), async (id) => {
        for (const [index, mount] of mounts.entries()) {
          await read(mount, () => archiveTree(engine, id, targetOf(index), signal));
        }
      });
    } catch (error) {
      const gone = error instanceof EngineError && /bind source path does not exist: (.*)$/s.exec(error.message)?.[1];
      if (!mounts.some(({ source }) => source === gone)) throw error;
      mounts = mounts.filter(({ source }) => source !== gone);
    }
  }
}

function requestFor({ type, source }: LiveMount, index: number): MountRequest {
  const VolumeOptions = type === "volume" ? { NoCopy: true } : undefined;
  return { Type: type, Source: source, Target: targetOf(index), ReadOnly: true, VolumeOptions };
}

function targetOf(index: number): string {
  return `/live-${index}`;
}
