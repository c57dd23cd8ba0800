import { SLOT_LABEL } from "../../isolation/labels.js";
import { needsPlatform } from "../../providers/declarations.js";
import { NO_LIVE_STACK } from "../live.js";
import type { SharedPlatform } from "../platform.js";
import { chosenCluster, clusterOf, clusterOfRun } from "./connection.js";
import { KUBERNETES } from "./names.js";

const unwritten = async () => ({ status: "skip" as const, detail: "not checked on Kubernetes" });

/** A Kubernetes cluster. Every run loads this file, so the rest is loaded when it is called. */
export const kubernetesPlatform: SharedPlatform = {
  name: KUBERNETES,
  noun: "the cluster",
  absent: "no cluster answers, and the manifest uses none",
  onDemand: true,
  connect: chosenCluster,
  isRequired: async (loaded) => needsPlatform(loaded, KUBERNETES),

  async assertSteady(connections, run) {
    const cluster = await clusterOfRun(run, connections);
    await cluster.api.get("/version");
    if (cluster.lost) throw cluster.lost;
  },
  claim: async (context, options) => (await import("./namespace.js")).claim(context, options),
  keep: async (context, lease) => (await import("./namespace.js")).keep(context, lease),
  markedRuns: async (connections) => (await import("./namespace.js")).markedRuns(await chosenCluster(connections)),
  async labelledSlots(connections) {
    const { isStanding, slotNamespaces } = await import("./namespace.js");
    const namespaces = await slotNamespaces(await chosenCluster(connections));
    return namespaces.filter(isStanding).flatMap(({ metadata }) => metadata.labels?.[SLOT_LABEL] ?? []);
  },
  listOwned: async (run, connections) => (await import("./release.js")).listOwned(run, connections),
  release: async (run, options) => (await import("./release.js")).release(run, options),
  capacity: async (connections) => (await import("./nodes.js")).capacity(await chosenCluster(connections)),
  portsInUse: async () => [],
  async hostAddress(context) {
    return (await import("./nodes.js")).hostAddress(await clusterOf(context), context.environment());
  },

  findLive: async () => NO_LIVE_STACK,
  watch: async () => ({
    refresh: async () => {},
    containersRunning: unwritten,
    containersRemaining: unwritten,
    projectNameMatches: unwritten,
    projectDistinct: unwritten,
    portsDisjoint: unwritten,
    portsProjected: unwritten,
    liveStackUnmodified: unwritten,
    searchLiveData: async () => ({ findings: [], absent: "not looked for on Kubernetes" }),
    close() {},
  }),
  guard: async () => ({ wrap: async (program) => program, describe: async () => undefined, close: async () => {} }),
};
