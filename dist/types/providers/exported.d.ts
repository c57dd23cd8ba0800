export { composeProvider } from "./compose/provider.js";
export { kubernetesProvider } from "./kubernetes/provider.js";
export { processesProvider } from "./processes/provider.js";
export { provisionerProvider } from "./provisioner/provider.js";
