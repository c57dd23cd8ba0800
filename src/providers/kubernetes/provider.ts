import { unless } from "../../platforms/kubernetes/api.js";
import { clusterOf } from "../../platforms/kubernetes/connection.js";
import { namespaceOf } from "../../platforms/kubernetes/names.js";
import type { Provider } from "../provider.js";
import { kubernetes } from "./declaration.js";

/** The repo's own manifests, kustomization or chart, in a namespace of the run's. */
export const kubernetesProvider: Provider = {
  ...kubernetes,

  async plan(context) {
    const [cluster, { prepare }] = await Promise.all([clusterOf(context), import("./prepare.js")]);
    const namespace = namespaceOf(context.place);
    const prepared = await prepare(context, {
      namespace,
      read: (path) => unless([403, 404], cluster.api.get(path, { signal: context.signal })),
      kinds: () => cluster.kinds(),
    });
    const { changes, refusals, separation, ownNamespaces, sources, objects } = prepared;
    return {
      project: namespace,
      ownProjects: ownNamespaces,
      ...{ changes, refusals, separation, sources, objects },
      launch: async (options) => (await import("./launch.js")).launch(context, cluster, prepared, options),
    };
  },

  discover: async (context) => (await import("./discover.js")).discover(context),

  async attach(context, layout) {
    const [cluster, { NamespaceStack }] = await Promise.all([clusterOf(context), import("./stack/stack.js")]);
    return new NamespaceStack(context, cluster, layout);
  },
};
