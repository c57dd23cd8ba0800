import { posix } from "node:path";
import { PassThrough } from "node:stream";
import type { CheckContext, LiveDataSearch } from "../../../checks/context.js";
import { couldNotTell, skip } from "../../../checks/finding.js";
import { searchPlace } from "../../../checks/live-data/files.js";
import { tarTree } from "../../../checks/live-data/tar.js";
import type { Entry } from "../../../checks/tree.js";
import type { Finding } from "../../../result/schema.js";
import { type Api, ApiError } from "../api.js";
import { clusterOf } from "../connection.js";
import { execInPod, type PodContainer } from "../exec.js";
import { liveObjects } from "../live/damage.js";
import { liveWorkloads } from "../live/find.js";
import type { LiveWatch } from "../live/watch.js";
import type { Pod } from "../objects.js";
import { noLiveStack } from "./live-stack.js";

/** What GNU's and BusyBox's tar say of a folder that is in use, and of the one that only root may read. */
const HARMLESS = /changed as we|removed before|No such file|shrank|socket ignored|lost\+found|previous errors/;

interface Mount extends PodContainer {
  claim: string;
  /** The part of the volume, if not all. */
  subPath?: string;
  path: string;
}

/** A finding for each claim of the live stack. A pod of ours in its namespace would change it, so its own pods read them. */
export async function searchLiveData(
  needles: string[],
  watch: LiveWatch,
  { context }: CheckContext,
): Promise<LiveDataSearch> {
  await watch.widen(context);
  const cluster = await clusterOf(context);
  const { namespaces, inhabited, histories, states } = watch;
  const findings: Finding[] = states
    .filter(({ kind, version }) => version === undefined && ["Pod", "PersistentVolumeClaim"].includes(kind.kind))
    .map(({ kind, namespace }) =>
      couldNotTell(`this context may not list the ${kind.plural} of namespace ${namespace}`),
    );
  const live = liveObjects(histories, { namespaces, ignore: context.loaded.manifest.live?.ignore ?? [] });
  const watched = new Set(live);
  const isIgnored = ({ metadata }: Pod): boolean => {
    const history = histories.get(metadata.uid);
    return history !== undefined && !watched.has(history);
  };
  const mounts = (await liveWorkloads(context, cluster)).pods.filter((pod) => !isIgnored(pod)).flatMap(mountsOf);
  for (const { last, isGone } of live) {
    if (last.kind !== "PersistentVolumeClaim" || isGone) continue;
    const claim = `claim ${last.namespace}/${last.name}`;
    const own = mounts.filter((it) => it.claim === last.name && it.namespace === last.namespace);
    const parts = new Map(own.toReversed().map((it) => [it.subPath, it]));
    if (parts.size === 0) findings.push(skip(`${claim} was not read: no running container that is watched mounts it`));
    for (const [part, mount] of parts) {
      if (part !== undefined && parts.has(undefined)) continue;
      const open = (): AsyncIterable<Entry> => filesOf(cluster.api, mount, context.signal);
      findings.push(await searchPlace(part ? `${part} in ${claim}` : claim, open, needles, async () => false));
    }
  }
  return { findings, absent: inhabited.length === 0 ? noLiveStack(watch) : undefined };
}

function mountsOf({ metadata: { namespace = "", name: pod }, spec, status }: Pod): Mount[] {
  return spec.containers
    .filter(({ name }) => status.containerStatuses?.some((it) => it.name === name && it.state.running))
    .flatMap(({ name: container, volumeMounts = [] }) =>
      volumeMounts.flatMap(({ name, mountPath: path, subPath }) => {
        const claim = spec.volumes?.find((volume) => volume.name === name)?.persistentVolumeClaim?.claimName;
        return claim ? { namespace, pod, container, claim, subPath, path } : [];
      }),
    );
}

async function* filesOf(api: Api, mount: Mount, signal: AbortSignal): AsyncGenerator<Entry> {
  const archive = new PassThrough();
  const hangUp = new AbortController();
  let complaints = "";
  const running = execInPod(api, mount, {
    argv: ["tar", "-cf", "-", "-C", posix.dirname(mount.path), "--", posix.basename(mount.path)],
    signal: AbortSignal.any([signal, hangUp.signal]),
    stdout: archive,
    onOutput(chunk) {
      complaints = (complaints + chunk).slice(0, 100_000);
    },
  }).finally(() => archive.end());
  const ending = running.catch((error: Error) => error);
  try {
    yield* tarTree(archive);
    const ended = await ending;
    const way = "ask through live.queries, and name the claim in live.ignore";
    if (ended instanceof ApiError) throw new Error(`tar did not start in pod ${mount.pod} (${ended.message}); ${way}`);
    if (ended instanceof Error) throw ended;
    const lines = complaints.split("\n").filter(Boolean);
    const fault = lines.length > 0 ? lines.find((line) => !HARMLESS.test(line)) : `tar exited with ${ended}`;
    if (ended !== 0 && fault) throw new Error(`${fault}; ${way}`);
  } finally {
    hangUp.abort();
  }
}
