import { Failure, messageOf, UnreachableError } from "../../errors.js";
import { Api, ApiError, unless } from "./api.js";
import { type ContextName, type KubeContext, kubeconfigOf, readContext } from "./kubeconfig.js";
import { whyNotLocal } from "./local.js";
import { groupPath } from "./names.js";
import { type ApiProxy, startProxy } from "./proxy.js";

const FIRST_ANSWER_MS = 10_000;
const DISCOVERY = { accept: "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json" };

/** The cluster of a run, as its record keeps it. No later command follows the current context. */
export type Pin = Record<keyof ContextName | "server", string> & { place: "local" | "remote" };

export interface Kind {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  verbs: string[];
}

interface GroupList {
  items?: {
    metadata: { name?: string };
    versions?: {
      version: string;
      resources?: { resource: string; scope: string; verbs?: string[]; responseKind?: { kind: string } }[];
    }[];
  }[];
  groups?: { versions: { groupVersion: string }[] }[];
  versions?: string[];
}

export class Cluster {
  /** Set when a watch could not be taken up again. */
  lost: Error | undefined;
  private discovered: Promise<Kind[]> | undefined;

  constructor(
    readonly pin: Pin,
    /** With the user's rights. */
    readonly api: Api,
    readonly context: KubeContext,
    readonly isLocal: boolean,
  ) {}

  /** Each kind in each version that is served. `afresh` is for after a new CRD. */
  kinds({ afresh = false } = {}): Promise<Kind[]> {
    if (afresh || this.discovered === undefined)
      this.discovered = Promise.all([this.discover("/api"), this.discover("/apis")]).then((lists) => lists.flat());
    return this.discovered;
  }

  private async discover(root: string): Promise<Kind[]> {
    const { items, groups = [], versions = [] } = await this.api.get<GroupList>(root, { headers: DISCOVERY });
    if (items !== undefined) {
      return items.flatMap(({ metadata: { name }, versions: served = [] }) =>
        served.flatMap(({ version, resources = [] }) =>
          resources.map(({ resource, scope, verbs = [], responseKind }) => ({
            apiVersion: name ? `${name}/${version}` : version,
            kind: responseKind?.kind ?? "",
            plural: resource,
            namespaced: scope === "Namespaced",
            verbs,
          })),
        ),
      );
    }
    // Before 1.30, each version has to be asked. One whose extension server is down serves nothing.
    const all = [...versions, ...groups.flatMap((group) => group.versions.map(({ groupVersion }) => groupVersion))];
    const lists = all.map(async (apiVersion) => {
      type Listed = { resources: { name: string; kind: string; namespaced: boolean; verbs: string[] }[] };
      const { resources = [] } = (await this.api.get<Listed>(groupPath(apiVersion)).catch(() => undefined)) ?? {};
      return resources
        .filter(({ name }) => !name.includes("/"))
        .map(({ name, kind, namespaced, verbs }) => ({ apiVersion, kind, plural: name, namespaced, verbs }));
    });
    return (await Promise.all(lists)).flat();
  }
}

/** One process's connections to clusters. There are several only when dead runs were on other ones. */
export class Clusters {
  /** The one that this process works on. */
  chosen: Promise<Cluster> | undefined;
  private readonly opened = new Map<string, Promise<Cluster>>();
  private readonly proxies: Promise<ApiProxy>[] = [];
  private readonly closing = new AbortController();

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    cutOff?: AbortSignal,
  ) {
    const giveUp = (): void => this.closing.abort(new Error("an interrupted run waits no longer"));
    if (cutOff?.aborted) giveUp();
    cutOff?.addEventListener("abort", giveUp, { once: true });
  }

  /** The context that the manifest names, or else the current one if that is local. */
  async choose(named = ""): Promise<Cluster> {
    const kubeconfig = kubeconfigOf(this.env);
    const context = await readContext({ context: named, kubeconfig }, this.env);
    const doubt = whyNotLocal(context);
    if (doubt !== undefined && named === "") {
      throw new Failure(`the current context, "${context.name}", is not known to be a local cluster: ${doubt}`, {
        at: ["phases", "launch", "kubernetes"],
        help: `if tests may run there, add \`context: ${JSON.stringify(context.name)}\` to launch.kubernetes; else start a local cluster, or switch to one`,
      });
    }
    const { name, cluster } = context;
    const pin: Pin = { context: name, kubeconfig, server: cluster.server, place: doubt ? "remote" : "local" };
    return this.once(pin, () => this.open(pin, context, doubt === undefined));
  }

  /** The cluster on a run's record. A local one may have come back on another port. */
  reach(pin: Pin): Promise<Cluster> {
    return this.once(pin, async () => {
      const context = await readContext(pin, this.env);
      const isLocal = whyNotLocal(context) === undefined;
      if (isLocal || context.cluster.server === pin.server) return this.open(pin, context, isLocal);
      throw new UnreachableError(
        `the context "${pin.context}" led to ${pin.server} when the run began, and leads to ${context.cluster.server} now`,
      );
    });
  }

  async close(): Promise<void> {
    this.closing.abort(new Error("the client is closed"));
    await Promise.allSettled(this.proxies.splice(0).map(async (proxy) => (await proxy).close()));
  }

  private once(pin: Pin, open: () => Promise<Cluster>): Promise<Cluster> {
    const key = JSON.stringify([pin.kubeconfig, pin.context, pin.server]);
    const cluster = this.opened.get(key) ?? open();
    this.opened.set(key, cluster);
    return cluster;
  }

  private async open(pin: Pin, context: KubeContext, isLocal: boolean): Promise<Cluster> {
    const name = `the cluster of the context "${pin.context}" (${context.cluster.server})`;
    const closed = this.closing.signal;
    if (closed.aborted) throw new UnreachableError(`${name} was not asked: ${messageOf(closed.reason)}`);
    const starting = startProxy(pin, this.env);
    this.proxies.push(starting);
    const { socket } = await starting.catch((cause: unknown) => {
      throw new UnreachableError(`kubectl cannot connect to ${name}: ${messageOf(cause)}`, { cause });
    });
    const api = new Api({ socket, name, closed });
    await unless([403], api.get("/version", { timeoutMs: FIRST_ANSWER_MS })).catch((error: unknown) => {
      throw error instanceof ApiError || error instanceof SyntaxError
        ? api.unreachable("what answers there is no API server")
        : error;
    });
    return new Cluster(pin, api, context, isLocal);
  }
}
