import { capabilityName } from "../../../isolation/model.js";
import { sizeInBytes } from "../../../manifest/schema/scalars.js";
import { quantity } from "../../../platforms/kubernetes/nodes.js";
import { containersOf, type Fields, mapIn, mapsAt, textsAt } from "../objects.js";
import type { Draft, Facts } from "./rule.js";

const TMP = "testenv-tmp";

/** Tightens every container. A limit that the files already set lower stays. */
export function hardening(draft: Draft, facts: Facts): void {
  const { memory = facts.memory, cpus, ephemeralStorage, ...switches } = facts.hardening ?? {};
  const { dropCapabilities, noNewPrivileges, readOnlyRoot } = switches;
  const inMebibytes = (container: Fields, resource: string, size: string): number =>
    Math.round(limit(container, resource, sizeInBytes(size)) / 2 ** 20);
  for (const [name, pod] of draft.pods) {
    const phrases = containersOf(pod).flatMap((container) => [
      memory && `at most ${inMebibytes(container, "memory", memory)} MiB of memory`,
      cpus && `at most ${limit(container, "cpu", Number(cpus))} CPUs`,
      ephemeralStorage && `at most ${inMebibytes(container, "ephemeral-storage", ephemeralStorage)} MiB of disk`,
      dropCapabilities && drop(container, dropCapabilities === true ? ["ALL"] : dropCapabilities.map(capabilityName)),
      noNewPrivileges && forbidNewPrivileges(container),
      readOnlyRoot && lockRoot(container, pod),
    ]);
    const applied = new Set(phrases.filter(Boolean));
    if (applied.size > 0) draft.change("hardening", name, `runs with ${[...applied].join(", ")}`);
    if (!mapsAt(containersOf(pod), "*.securityContext").some(({ privileged }) => privileged)) continue;
    if (dropCapabilities) draft.warn("hardening", name, "is privileged, so it keeps every capability");
    if (noNewPrivileges) {
      const at = ["phases", "launch", "hardening", "noNewPrivileges"];
      draft.reject(
        "hardening",
        name,
        "is privileged, which Kubernetes refuses beside noNewPrivileges",
        "remove one",
        at,
      );
    }
  }
}

function limit(container: Fields, resource: string, wanted: number): number {
  const resources = mapIn(container, "resources");
  const [limits, requests] = [mapIn(resources, "limits"), mapIn(resources, "requests")];
  const written = limits[resource];
  const present = quantity(String(written));
  if (present > 0 && present <= wanted) return present;
  limits[resource] = String(wanted);
  // Without a request, the scheduler sets the whole limit aside.
  requests[resource] ??= written ?? "0";
  if (quantity(String(requests[resource])) > wanted) requests[resource] = String(wanted);
  return wanted;
}

function drop(container: Fields, names: string[]): string {
  const capabilities = mapIn(mapIn(container, "securityContext"), "capabilities");
  const all = names.includes("ALL");
  capabilities.drop = [...new Set([...textsAt(capabilities, "drop.*"), ...names])];
  capabilities.add &&= textsAt(capabilities, "add.*").filter((it) => !all && !names.includes(capabilityName(it)));
  return all ? "no capabilities" : `no ${names.join(" or ")}`;
}

function forbidNewPrivileges(container: Fields): string {
  mapIn(container, "securityContext").allowPrivilegeEscalation = false;
  return "no new privileges";
}

/** Few programs run without a writable /tmp. */
function lockRoot(container: Fields, pod: Fields): string {
  mapIn(container, "securityContext").readOnlyRootFilesystem = true;
  const mounts = mapsAt(container, "volumeMounts.*");
  if (!mounts.some(({ mountPath }) => /^\/tmp\/?$/.test(String(mountPath)))) {
    const volumes = mapsAt(pod, "volumes.*");
    const name = `${TMP}-${volumes.length}`;
    pod.volumes = [...volumes, { name, emptyDir: {} }];
    container.volumeMounts = [...mounts, { name, mountPath: "/tmp" }];
  }
  return "a read-only root";
}
