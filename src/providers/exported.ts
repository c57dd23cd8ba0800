// For the package's users, who may wrap one or put it through the contract suite. A run loads its own by registry.ts.
export { composeProvider } from "./compose/provider.js";
export { kubernetesProvider } from "./kubernetes/provider.js";
export { processesProvider } from "./processes/provider.js";
export { provisionerProvider } from "./provisioner/provider.js";
