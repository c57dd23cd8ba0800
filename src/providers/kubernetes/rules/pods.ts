import { capabilityName } from "../../../isolation/model.js";
import { isSystemPath } from "../../../isolation/paths.js";
import { HOST_CAPABILITIES } from "../../../isolation/rules/access.js";
import { select } from "../../../manifest/walk.js";
import { containersOf, type Fields, mapsAt, textsAt } from "../objects.js";
import type { Draft } from "./rule.js";

type Found = [entry: string, message: string];

const NAMESPACES = { hostNetwork: "network", hostPID: "processes", hostIPC: "shared memory" };

/** The kinds of volume that hold nothing of anyone else's. */
const PRIVATE_VOLUME =
  /^(name|configMap|secret|projected|downwardAPI|emptyDir|ephemeral|persistentVolumeClaim|image|gitRepo)$/;

/** Those that Pod Security's `baseline` lets a container add. */
const BASELINE_CAPABILITIES =
  /^(AUDIT_WRITE|CHOWN|DAC_OVERRIDE|FOWNER|FSETID|KILL|MKNOD|NET_BIND_SERVICE|SETFCAP|SETGID|SETPCAP|SETUID|SYS_CHROOT)$/;

/** What no rewrite can make private. */
const HAZARDS: Record<string, (pod: Fields) => Found[]> = {
  privileged: (pod) =>
    contextsOf(pod).some((it) => it.privileged || mapsAt(it, "windowsOptions").some(({ hostProcess }) => hostProcess))
      ? [["privileged", "is privileged, which gives it the whole node"]]
      : [],
  "host-namespace": (pod) =>
    Object.entries(NAMESPACES).flatMap(([key, what]): Found[] =>
      pod[key] ? [[key, `shares the node's ${what} with the live stack (${key})`]] : [],
    ),
  capability: (pod) =>
    [...new Set(textsAt(contextsOf(pod), "*.capabilities.add.*").map(capabilityName))]
      .filter((capability) => HOST_CAPABILITIES.test(capability))
      .map((capability) => [capability, `adds the capability ${capability}, which reaches the node's kernel`]),
  "host-path": (pod) =>
    textsAt(pod, "volumes.*.hostPath.path").map((path) => [path, `mounts ${path} of the node, as the live stack does`]),
  volume: (pod) =>
    mapsAt(pod, "volumes.*").flatMap((volume) =>
      Object.keys(volume)
        .filter((key) => !PRIVATE_VOLUME.test(key) && key !== "hostPath" && volume[key])
        .map((key): Found => [key, `mounts the ${key} volume "${volume.name}", whose data is not the run's`]),
    ),
};

/** A pod that has the node make its folder is ready to find it empty. */
export function nodeFolders(draft: Draft): void {
  for (const [name, pod] of draft.pods) {
    for (const volume of mapsAt(pod, "volumes.*")) {
      const [{ path, type } = {}] = mapsAt(volume, "hostPath");
      if (type !== "DirectoryOrCreate" || isSystemPath(String(path)) || draft.shares(name, String(path))) continue;
      draft.change("host-path", name, `gets an empty folder in place of ${path} of the node`);
      delete volume.hostPath;
      volume.emptyDir = {};
    }
  }
}

export function nodeAccess(draft: Draft): void {
  for (const [service, pod] of draft.pods) {
    for (const [rule, find] of Object.entries(HAZARDS)) {
      for (const [entry, message] of find(pod)) draft.refuse({ rule, service, entry, message });
    }
  }
}

/** By either of these the scheduler would put the copy before the live stack. */
export function scheduling(draft: Draft): void {
  for (const [name, pod] of draft.pods) {
    if (pod.priorityClassName) {
      draft.change("priority", name, `loses the priority ${pod.priorityClassName}, by which it could evict live pods`);
    }
    for (const key of ["priorityClassName", "priority", "preemptionPolicy"]) delete pod[key];
    for (const term of mapsAt(pod, "affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.*")) {
      if (!term.namespaces && !term.namespaceSelector) continue;
      draft.change("affinity", name, "keeps only the run's own pods off its node");
      delete term.namespaces;
      delete term.namespaceSelector;
    }
  }
}

/** Whether Pod Security's `baseline` would refuse it. In doubt it would, since that level forbids harmless things too. */
export function exceedsBaseline(pod: Fields): boolean {
  const contexts = contextsOf(pod);
  return (
    Object.values(HAZARDS).some((find) => find(pod).length > 0) ||
    textsAt(contexts, "*.capabilities.add.*").some((capability) => !BASELINE_CAPABILITIES.test(capability)) ||
    textsAt(contexts, "*.*.type").includes("Unconfined") ||
    ["sysctls.*", "seLinuxOptions.*", "procMount"].some((path) => select(contexts, `*.${path}`).length > 0) ||
    textsAt(containersOf(pod), "*.*.*.host").some(Boolean)
  );
}

function contextsOf(pod: Fields): Fields[] {
  return mapsAt([pod, ...containersOf(pod)], "*.securityContext");
}
