import { isDeepStrictEqual } from "node:util";
import { listed } from "../../../manifest/loader/findings.js";
import { type KubeObject, mapsAt, nameOf, textsAt, typeOf } from "../objects.js";
import type { Draft } from "./rule.js";

const HOOK = "helm.sh/hook";

/** What the API server wrote, in a file that `kubectl get` made. */
const RECORDED = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"];

/** The items of a list in an annotation, as Helm reads them. */
export function annotationList({ metadata }: KubeObject, key: string): string[] {
  return (metadata.annotations?.[key] ?? "").split(",").flatMap((item) => item.trim().toLowerCase() || []);
}

export function hookEvents(object: KubeObject): string[] {
  return annotationList(object, HOOK);
}

export function names(draft: Draft): void {
  for (const [index, object] of draft.objects.entries()) {
    const { metadata, kind, apiVersion } = object;
    // A stage waits for an object by its name.
    if (!metadata.name && metadata.generateName) metadata.name = `${metadata.generateName}${index}`;
    if (!metadata.name) draft.reject("name", undefined, `a ${kind} has no name`, "give it a metadata.name");
    if (!apiVersion) draft.reject("name", nameOf(object), "has no apiVersion", "give it one, such as v1 or apps/v1");
  }
}

export function hooks(draft: Draft): void {
  for (const object of draft.objects) {
    const events = hookEvents(object);
    if (events.length === 0) continue;
    const onInstall = events.filter((event) => /^(pre|post)-install$/.test(event));
    if (onInstall.length === 0) draft.leaveOut("hook", object, `\`helm install\` runs no ${listed(events)} hook`);
    else draft.change("hook", nameOf(object), `is a ${listed(onInstall, "and")} hook, and goes with the run`);
  }
}

export function exportedState(draft: Draft): void {
  for (const object of draft.objects) {
    const { metadata } = object;
    dropRecorded(object);
    const finalizers = textsAt(metadata, "finalizers.*");
    if (finalizers.length > 0) {
      const message = `loses the finalizer ${listed(finalizers, "and")}, which could hold up the run's removal`;
      draft.change("finalizer", nameOf(object), message);
    }
    // The cluster would delete an object at once whose owner is in another namespace.
    if (mapsAt(metadata, "ownerReferences.*").length > 0) draft.change("owner", nameOf(object), "loses its owners");
    delete metadata.finalizers;
    delete metadata.ownerReferences;
  }
}

export function dropRecorded(object: KubeObject): void {
  const { metadata } = object;
  delete object.status;
  for (const key of RECORDED) delete metadata[key];
  delete metadata.annotations?.["kubectl.kubernetes.io/last-applied-configuration"];
}

/** All are in one namespace by now. A hook may have the name of an ordinary object, which then takes its place. */
export function namesakes(draft: Draft): void {
  const seen = new Map<string, KubeObject>();
  for (const object of draft.objects) {
    const key = `${typeOf(object)}/${object.metadata.name} ${hookEvents(object)}`;
    const first = seen.get(key);
    if (first === undefined) seen.set(key, object);
    else if (isDeepStrictEqual(first, object)) draft.leaveOut("namesake", object, "it is there twice");
    else {
      const help = "the run has one namespace for all: rename one, or list only the files of one environment";
      draft.reject("namesake", nameOf(object), "is defined twice, in different ways", help);
    }
  }
}
