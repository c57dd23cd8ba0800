import { SLOT_LABEL } from "../../isolation/labels.js";
import { needsPlatform } from "../../providers/declarations.js";
import type { SharedPlatform } from "../platform.js";
import { chosenCluster, clusterOf, clusterOfRun } from "./connection.js";
import { KUBERNETES } from "./names.js";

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
  async claim(context, options) {
    await (await import("./namespace.js")).claim(context, options);
    // Here, since a setup step could start a pod.
    if (context.loaded.manifest.phases.launch?.egress)
      await (await import("./egress.js")).encloseEgress(context, await clusterOf(context));
  },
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

  findLive: async (context) => (await import("./live/find.js")).findLive(context),
  watch: async (context) => (await import("./checks/index.js")).openClusterChecks(context),
  diagnose: async (connections, loaded) => (await import("./doctor.js")).diagnose(connections, loaded),
  async guard(context, options) {
    if (needsPlatform(context.loaded, KUBERNETES))
      return (await import("./guard.js")).openClusterGuard(context, options);
    return { wrap: async (program) => program, describe: async () => undefined, close: async () => {} };
  },
};
