import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunInfo } from "../../../context.js";
import { ROLE_LABEL } from "../../../isolation/labels.js";
import { type Pod, type PodSpec, type Service, selects } from "../../../platforms/kubernetes/objects.js";
import { type KubeObject, mapsAt, nameOf, type Stage } from "../objects.js";

/** On a pod: the `Kind/name` of the object in the files that it comes from. */
export const WORKLOAD = "dev.testenv.workload";

const TEMPLATES: Record<string, string> = {
  Deployment: "spec.template",
  StatefulSet: "spec.template",
  DaemonSet: "spec.template",
  ReplicaSet: "spec.template",
  ReplicationController: "spec.template",
  Job: "spec.template",
  CronJob: "spec.jobTemplate.spec.template",
};

/** What the files make, without their settings. Any process of the run can read it. */
export interface Inventory {
  workloads: Workload[];
  members: Record<string, Member>;
  /** It has custom resources, whose operators may yet make a Secret or a claim that a pod needs. */
  hasOperators: boolean;
}

/** An object that makes pods. */
export interface Workload {
  /** `Deployment/api`. */
  id: string;
  kind: string;
  name: string;
  /** How many pods it is to have. A CronJob or a suspended Job has none; the cluster counts a DaemonSet's. */
  replicas: number;
  /** The member in whose name its failures are reported. */
  service: string;
  /** The launch has waited for it. */
  isHook: boolean;
}

/** A service of the stack: a Service, or a workload that none selects. */
export interface Member {
  /** Set for a Service. */
  selector?: Record<string, string>;
  workloads: string[];
  /** TCP only. `target` is the pod's port, or its name. */
  ports: { port: number; target: number | string }[];
}

interface Template {
  metadata?: { labels?: Record<string, string>; annotations?: Record<string, string> };
  spec?: Partial<PodSpec>;
}

/** Undefined for an object that makes no pods by a means that we know. */
export function templateOf(object: KubeObject): Template | undefined {
  if (!/^((apps|batch)\/)?v1$/.test(object.apiVersion)) return undefined;
  if (object.kind === "Pod") return object as Template;
  const path = Object.hasOwn(TEMPLATES, object.kind) ? TEMPLATES[object.kind] : undefined;
  return path === undefined ? undefined : mapsAt(object, path)[0];
}

export function runsOnce(id: string): boolean {
  return /^(Cron)?Job\//.test(id);
}

export function inventoryOf(stages: Stage[]): Inventory {
  const staged = [
    ...new Map(
      stages.flatMap(({ objects }) => objects).map((it) => [`${it.object.apiVersion} ${nameOf(it.object)}`, it]),
    ).values(),
  ];
  const members = new Map<string, Member>();
  const headless = new Set<string>();
  for (const { object } of staged) {
    if (object.kind !== "Service" || object.apiVersion !== "v1") continue;
    const { selector, clusterIP } = (object.spec ?? {}) as Service["spec"];
    if (Object.keys(selector ?? {}).length === 0) continue;
    members.set(object.metadata.name, { selector, workloads: [], ports: tcpPorts(object, "spec.ports.*") });
    if (clusterIP === "None") headless.add(object.metadata.name);
  }
  const workloads = staged.flatMap(({ object, waitFor }): Workload[] => {
    const template = templateOf(object);
    if (template === undefined) return [];
    const [id, { kind }, { name }] = [nameOf(object), object, object.metadata];
    const isHook = waitFor === "completed";
    // Charts often give a Job the labels of the server.
    const selecting = [...members].filter(
      ([, { selector }]) => !runsOnce(id) && !isHook && selects(selector, template.metadata?.labels),
    );
    for (const [, member] of selecting) member.workloads.push(id);
    const names = selecting.map(([service]) => service);
    let service = names.find((it) => it === name) ?? names.find((it) => !headless.has(it)) ?? names[0];
    if (service === undefined) {
      service = members.has(name) ? `${name}-${kind.toLowerCase()}` : name;
      members.set(service, {
        workloads: [id],
        ports: runsOnce(id) ? [] : tcpPorts(template, "spec.containers.*.ports.*"),
      });
    }
    return [{ id, kind, name, replicas: replicasOf(object), service, isHook }];
  });
  const hasOperators = staged.some(({ object }) => /\..*(?<!\.k8s\.io)\//.test(object.apiVersion));
  return { workloads, members: Object.fromEntries(members), hasOperators };
}

/** The pods of an operator are known by a Service's selector alone. */
export function isPodOf({ selector, workloads }: Member, { metadata }: Pod): boolean {
  const workload = metadata.annotations?.[WORKLOAD] ?? "";
  if (metadata.labels?.[ROLE_LABEL] !== undefined) return false;
  return selector ? !runsOnce(workload) && selects(selector, metadata.labels) : workloads.includes(workload);
}

/** The services that the pod belongs to, its workload's first. A pod that a test made has none. */
export function servicesOf({ workloads, members }: Inventory, pod: Pod): string[] {
  const own = workloads.find(({ id }) => id === workloadOf(pod))?.service ?? [];
  const others = Object.entries(members).flatMap(([service, member]) => (isPodOf(member, pod) ? service : []));
  return [...new Set([own, others].flat())];
}

export function workloadOf({ metadata }: Pod): string | undefined {
  return metadata.annotations?.[WORKLOAD];
}

export function saveInventory({ place }: RunInfo, inventory: Inventory): void {
  writeFileSync(inventoryPath(place.scratch), JSON.stringify(inventory));
}

export function loadInventory(scratch: string): Inventory {
  return JSON.parse(readFileSync(inventoryPath(scratch), "utf8"));
}

function inventoryPath(scratch: string): string {
  return join(scratch, "inventory.json");
}

function replicasOf({ kind, spec }: KubeObject): number {
  const { replicas, suspend } = (spec ?? {}) as { replicas?: number; suspend?: boolean };
  return kind === "CronJob" || suspend ? 0 : (replicas ?? 1);
}

function tcpPorts(object: unknown, pattern: string): Member["ports"] {
  return mapsAt(object, pattern).flatMap(({ containerPort, port = containerPort, targetPort, protocol }) =>
    typeof port === "number" && (protocol ?? "TCP") === "TCP"
      ? { port, target: (targetPort as number | string) || port }
      : [],
  );
}
