import { hash } from "node:crypto";
import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { poll } from "../../host/poll.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { SLOT_LABEL } from "../../isolation/labels.js";
import { isMap } from "../../manifest/field.js";
import { type Api, ApiError, unless } from "../../platforms/kubernetes/api.js";
import type { Cluster, Kind } from "../../platforms/kubernetes/cluster.js";
import { asIdentity, widenIdentity } from "../../platforms/kubernetes/identity.js";
import { groupPath, namespaceOf, pathIn } from "../../platforms/kubernetes/names.js";
import { NAMESPACES, OWNS } from "../../platforms/kubernetes/namespace.js";
import { type ApiObject, conditionOf, type Probe, type WithConditions } from "../../platforms/kubernetes/objects.js";
import { AT_KUBERNETES } from "./declaration.js";
import { type KubeObject, mapsAt, nameOf, type Stage, type Staged } from "./objects.js";
import { templateOf, WORKLOAD } from "./stack/inventory.js";

export const AT_ONCE = 25;
/** A new role, account or kind takes a moment to reach every API server. */
const CATCHING_UP = { pauseMs: (waitedMs: number) => 10 + waitedMs / 4, timeoutMs: 3000 };
const NOT_YET_ALLOWED =
  /cannot \w+ resource|attempting to grant|serviceaccount "[^"]*" not found|status unknown for quota/;
const ESTABLISHED = { pauseMs: 25, timeoutMs: 60_000 };

/** Creates a run's objects. The API server holds those of the namespace to the rights of the run's identity. */
export class Applier {
  private readonly namespace: string;
  private readonly confined: Api;

  constructor(
    private readonly context: RunContext,
    private readonly cluster: Cluster,
  ) {
    this.namespace = namespaceOf(context.place);
    this.confined = asIdentity(cluster.api, this.namespace);
  }

  async grant(stages: Stage[]): Promise<void> {
    const objects = stages.flatMap((stage) => stage.objects).filter(({ clusterWide }) => !clusterWide);
    const groups = objects.map(({ object }) =>
      object.apiVersion.includes("/") ? object.apiVersion.split("/")[0] : "",
    );
    await widenIdentity(this.cluster.api, this.namespace, [...new Set(groups.filter(Boolean))] as string[]);
  }

  /** What makes pods comes last, since a pod is told only of the Services that were there before it. */
  async create(objects: Staged[]): Promise<void> {
    for (const makesPods of [false, true]) {
      const wave = objects.filter(({ object }) => (templateOf(object) !== undefined) === makesPods);
      for (let next = 0; next < wave.length; next += AT_ONCE)
        await allSettledOrThrow(wave.slice(next, next + AT_ONCE).map((staged) => this.createOne(staged)));
    }
  }

  async remove(object: KubeObject): Promise<void> {
    const { path, namespaced } = await this.collectionOf(object);
    // One that is cluster-wide may not be ours. If it is, it goes with the namespace.
    if (!namespaced) return;
    const options = { query: { propagationPolicy: "Background", gracePeriodSeconds: 0 }, signal: this.context.signal };
    await this.confined.delete(`${path}/${encodeURIComponent(object.metadata.name)}`, options);
  }

  private async createOne({ object, clusterWide, waitFor }: Staged): Promise<void> {
    try {
      const { path } = await this.collectionOf(object);
      const own = `${path}/${encodeURIComponent(object.metadata.name)}`;
      await (clusterWide ? this.createOwned(path, own, object) : this.createConfined(path, own, this.tuned(object)));
      if (waitFor === "established") await this.established(own, object);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const message = `the cluster refused ${nameOf(object)}: ${error.message}`;
      throw error.status >= 500 || error.status === 429
        ? new Error(message)
        : new Failure(message, { at: AT_KUBERNETES });
    }
  }

  private async createConfined(path: string, own: string, object: KubeObject): Promise<void> {
    const options = { query: { fieldValidation: "Strict" }, signal: this.context.signal };
    let refusal: unknown;
    for await (const _ of poll({ ...CATCHING_UP, signal: this.context.signal })) {
      try {
        // A new namespace has a few objects already, such as the account `default`.
        if (!(await unless([409], this.confined.create(path, object, options))))
          await this.confined.patch(own, object, options);
        return;
      } catch (error) {
        refusal = error;
        if (!(error instanceof ApiError && (error.status === 404 || NOT_YET_ALLOWED.test(error.message)))) break;
      }
    }
    throw refusal;
  }

  /** One that is there stays as it is. If runs made it, it lasts until the last of them has gone. */
  private async createOwned(path: string, own: string, object: KubeObject): Promise<void> {
    const { api } = this.cluster;
    const annotations = { [OWNS + hash("sha1", own)]: own };
    const { uid } = (await api.patch<ApiObject>(`${NAMESPACES}/${this.namespace}`, { metadata: { annotations } }))
      .metadata;
    const owner = { apiVersion: "v1", kind: "Namespace", name: this.namespace, uid };
    const labels = { ...object.metadata.labels, [SLOT_LABEL]: this.context.place.slot };
    const owned = { ...object, metadata: { ...object.metadata, labels, ownerReferences: [owner] } };
    for await (const _ of poll({ ...ESTABLISHED, pauseMs: 200, signal: this.context.signal })) {
      const existing = (await unless([404], api.get<ApiObject>(own)))?.metadata;
      if (existing === undefined) {
        if (await unless([409], api.create(path, owned, { query: { fieldValidation: "Strict" } }))) return;
      } else if (existing.labels?.[SLOT_LABEL] === undefined || !existing.ownerReferences?.length) {
        return this.context.journal.emit("note", `${nameOf(object)} is in the cluster already, and is used as it is`);
      } else if (existing.deletionTimestamp === undefined) {
        const { resourceVersion, ownerReferences } = existing;
        const metadata = {
          resourceVersion,
          ownerReferences: [...ownerReferences.filter((it) => it.uid !== uid), owner],
        };
        if (await unless([404, 409], api.patch(own, { metadata }))) return;
      }
    }
    throw new Error(`${nameOf(object)}, which an earlier run made, is still being deleted`);
  }

  private async established(path: string, object: KubeObject): Promise<void> {
    for await (const _ of poll({ ...ESTABLISHED, signal: this.context.signal })) {
      const definition = await this.cluster.api.get<WithConditions>(path);
      if (conditionOf(definition, "Established")) return;
      const conflict = conditionOf(definition, "NamesAccepted", "False");
      if (conflict)
        throw new Failure(`the cluster refused ${nameOf(object)}: ${conflict.message}`, { at: AT_KUBERNETES });
    }
    throw new Error(`the cluster did not begin to serve ${nameOf(object)}`);
  }

  private async collectionOf(object: KubeObject): Promise<{ path: string; namespaced: boolean }> {
    const { apiVersion } = object;
    const isWanted = (it: Kind): boolean => it.kind === object.kind && it.apiVersion === apiVersion;
    let afresh = false;
    for await (const _ of poll({ ...CATCHING_UP, pauseMs: 100, signal: this.context.signal })) {
      const { plural, namespaced = false } = (await this.cluster.kinds({ afresh })).find(isWanted) ?? {};
      if (plural)
        return {
          path: namespaced ? pathIn(this.namespace, plural, apiVersion) : `${groupPath(apiVersion)}/${plural}`,
          namespaced,
        };
      afresh = true;
    }
    throw new Failure(
      `the cluster does not know the kind ${object.kind} of ${apiVersion}, which ${nameOf(object)} has`,
      {
        at: AT_KUBERNETES,
        help: "install its CustomResourceDefinition, or correct its apiVersion",
      },
    );
  }

  /** The object as the stack has to have it in order to watch it. */
  private tuned(original: KubeObject): KubeObject {
    const object = structuredClone(original);
    const template = templateOf(object);
    if (template === undefined) return object;
    const { labels, annotations } = template.metadata ?? {};
    template.metadata = {
      ...template.metadata,
      labels: { ...labels, [SLOT_LABEL]: this.context.place.slot },
      annotations: { ...annotations, [WORKLOAD]: nameOf(object) },
    };
    // It would take its outcome and its log with it.
    if (object.kind === "Job" && isMap(object.spec)) delete object.spec.ttlSecondsAfterFinished;
    if (this.context.loaded.manifest.phases.await_ready?.earlyChecks === false) return object;
    for (const containers of ["containers", "initContainers"])
      for (const kind of ["readinessProbe", "startupProbe"])
        for (const probe of mapsAt(template.spec, `${containers}.*.${kind}`)) quicken(probe);
    return object;
  }
}

/**
 * A Service leads to a pod only once the kubelet has seen its probe pass, so asking the pod ourselves would not do.
 * The probe runs each second, and may fail for as long as before.
 */
function quicken(probe: Probe): void {
  const [period, failures] = [probe.periodSeconds || 10, probe.failureThreshold || 3];
  if ((probe.successThreshold ?? 1) > 1 || !Number.isInteger(period * failures)) return;
  Object.assign(probe, { periodSeconds: 1, failureThreshold: period * failures });
}
