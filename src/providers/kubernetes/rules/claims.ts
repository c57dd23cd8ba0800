import { type Fields, type KubeObject, mapIn, mapsAt, nameOf, podSpecsOf, textsAt, typeOf } from "../objects.js";
import type { Draft, Facts } from "./rule.js";

const OLD_CLASS = "volume.beta.kubernetes.io/storage-class";

/** Every claim gets a volume that is made for it. One that was there before holds someone's data, and stays `Released`. */
export function claims(draft: Draft, facts: Facts): void {
  // A class for which the files bring volumes is only a name by which claims find those.
  const manual = textsAt(
    draft.leftOut.filter(({ kind }) => kind === "PersistentVolume"),
    "*.spec.storageClassName",
  );
  const brought = draft.leftOut.filter(({ kind }) => kind === "StorageClass").map(({ metadata }) => metadata.name);
  const dynamic = facts.storageClasses?.filter(({ provisioner }) => provisioner !== "kubernetes.io/no-provisioner");
  const standard = dynamic?.find(
    ({ metadata }) => metadata.annotations?.["storageclass.kubernetes.io/is-default-class"] === "true",
  );
  const suits = (name: string): boolean => {
    if (dynamic === undefined) return name !== "" && ![...manual, ...brought].includes(name);
    const found = dynamic.find(({ metadata }) => metadata.name === name);
    return found !== undefined && (!retains(found) || standard === undefined || retains(standard));
  };

  for (const object of draft.objects) {
    const service = nameOf(object);
    for (const claim of claimsOf(object)) {
      const spec = mapIn(claim, "spec");
      if (spec.volumeName || spec.selector) {
        draft.change("claim", service, `gets a new volume in place of ${spec.volumeName ?? "one that it selects"}`);
      }
      delete spec.volumeName;
      delete spec.selector;
      for (const annotations of mapsAt(claim, "metadata.annotations")) {
        if (OLD_CLASS in annotations) spec.storageClassName = annotations[OLD_CLASS];
        // A claim that says it was bound, and has no volume, counts as lost.
        for (const key of Object.keys(annotations))
          if (/^(pv|volume(\.beta)?)\.kubernetes\.io\//.test(key)) delete annotations[key];
      }
      const written = spec.storageClassName;
      if (typeof written === "string" && suits(written)) continue;
      if (dynamic !== undefined && standard === undefined) {
        const message = "would take any free volume: the cluster has no default storage class to make one";
        draft.refuse({
          rule: "claim",
          service,
          entry: "static-volume",
          message,
          instead: "mark a class as the default",
        });
      } else if (typeof written === "string") {
        delete spec.storageClassName;
        draft.change("claim", service, `takes the default storage class in place of "${written}"`);
      }
    }
  }
}

function claimsOf(object: KubeObject): Fields[] {
  if (typeOf(object) === "PersistentVolumeClaim") return [object];
  return [
    ...mapsAt(object, "spec.volumeClaimTemplates.*"),
    ...mapsAt(podSpecsOf(object), "*.volumes.*.ephemeral.volumeClaimTemplate"),
  ];
}

function retains({ reclaimPolicy }: KubeObject): boolean {
  return reclaimPolicy === "Retain";
}
