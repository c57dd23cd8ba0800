import type { Provider } from "../provider.js";
import { kubernetes } from "./declaration.js";

const unfinished = async (): Promise<never> => {
  throw new Error("the Kubernetes platform is not there yet");
};

/** The repo's own manifests, kustomization or chart, in a namespace of the run's. */
export const kubernetesProvider: Provider = {
  ...kubernetes,

  async plan(context) {
    const { prepare } = await import("./prepare.js");
    const { project } = context.place;
    const cluster = { namespace: project, context: "", read: unfinished, kinds: unfinished };
    const { changes, refusals, separation, ownNamespaces, sources, stages } = await prepare(context, cluster);
    const compose = stages.flatMap(({ objects }) => objects.map(({ object }) => object));
    return { project, changes, refusals, separation, ownProjects: ownNamespaces, sources, compose, launch: unfinished };
  },

  attach: unfinished,
};
