import { BaseDraft } from "../../../isolation/draft.js";
import type { Hardening } from "../../../manifest/schema/launch.js";
import { AT_KUBERNETES } from "../declaration.js";
import { containersOf, type Fields, type KubeObject, nameOf, podSpecsOf, textsAt, typeOf } from "../objects.js";

export type Rule = (draft: Draft, facts: Facts) => void;

/** All that the rules know of the run and the cluster. A list that the user may not read is undefined. */
export interface Facts {
  slot: string;
  /** The run's. */
  namespace: string;
  /** `live.namespace`. */
  liveNamespace?: string;
  share: readonly string[];
  kinds: { apiVersion: string; kind: string; namespaced: boolean }[];
  /** Those of other namespaces, with the IP addresses that lead to each. */
  services: { namespace: string; name: string; addresses: string[] }[];
  storageClasses?: KubeObject[];
  /** The cluster's own of each CRD that the files hold, where it has one. */
  definitions: KubeObject[];
  /** The run's tag for each key of `build`. */
  images: ReadonlyMap<string, string>;
  hardening?: Hardening;
  /** The profile's `mem`. */
  memory?: string;
  /** The manifest has `launch.egress`. */
  restrictsEgress: boolean;
}

export const DEFINITION = "CustomResourceDefinition.apiextensions.k8s.io";

/** The objects on their way through the rules, with what those did to them. */
export class Draft extends BaseDraft {
  /** The namespaces in which the files run something: the live stack's. */
  readonly ownNamespaces: string[];
  /** Those and `live.namespace`: they stand for the run's wherever the files name them. */
  readonly homes: Set<string>;
  /** What is to be created outside the run's namespace. */
  readonly clusterWide = new Set<KubeObject>();
  /** What the files held and the run does without. */
  readonly leftOut: KubeObject[] = [];
  /** The ports of the node that the files fix, with the Service's port that each leads to. */
  readonly nodePorts: { service: string; port: number; nodePort: number }[] = [];
  /** For each object, left out or not, how the files have it. */
  readonly written: ReadonlyMap<KubeObject, KubeObject>;
  private readonly kept: Set<KubeObject>;

  constructor(objects: KubeObject[], { share, namespace, liveNamespace }: Facts) {
    super("kubernetes", share);
    this.written = new Map(structuredClone(objects).map((copy, index) => [copy, objects[index] as KubeObject]));
    this.kept = new Set(this.written.keys());
    this.ownNamespaces = ownNamespacesOf(objects).filter((name) => name !== namespace);
    this.homes = new Set([...this.ownNamespaces, ...(liveNamespace ? [liveNamespace] : [])]);
  }

  get objects(): KubeObject[] {
    return [...this.kept];
  }

  /** By `typeOf`. */
  ofType(...types: string[]): KubeObject[] {
    return this.objects.filter((object) => types.includes(typeOf(object)));
  }

  /** Each pod's spec, with the name of the object that holds it. */
  get pods(): [name: string, pod: Fields][] {
    return this.objects.flatMap((object) => podSpecsOf(object).map((pod): [string, Fields] => [nameOf(object), pod]));
  }

  get containers(): [name: string, container: Fields][] {
    return this.pods.flatMap(([name, pod]) => containersOf(pod).map((it): [string, Fields] => [name, it]));
  }

  leaveOut(rule: string, object: KubeObject, why: string): void {
    this.kept.delete(object);
    this.leftOut.push(object);
    this.change(rule, nameOf(object), `is left out: ${why}`);
  }

  /** Refuses what no entry of `share` could make work. */
  reject(rule: string, service: string | undefined, message: string, help: string, at = AT_KUBERNETES): void {
    this.refusals.push({ rule, service, message: service ? `${service} ${message}` : message, help, at });
  }

  protected subject(service: string): string {
    return service;
  }
}

/** A dashboard in `monitoring`, or a binding in `kube-system`, does not make that namespace the stack's. */
export function ownNamespacesOf(objects: KubeObject[]): string[] {
  const running = objects.filter((object) => typeOf(object) === "Service" || podSpecsOf(object).length > 0);
  const declared = objects.filter((object) => typeOf(object) === "Namespace");
  const names = [...textsAt(running, "*.metadata.namespace"), ...textsAt(declared, "*.metadata.name")];
  return [...new Set(names)].filter((name) => name !== "");
}
