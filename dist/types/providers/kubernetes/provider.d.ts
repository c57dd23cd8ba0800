import type { Provider } from "../provider.js";
/** The repo's own manifests, kustomization or chart, in a namespace of the run's. */
export declare const kubernetesProvider: Provider;
