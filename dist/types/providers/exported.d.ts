export { composeProvider } from "./compose/provider.js";
export { processesProvider } from "./processes/provider.js";
export { provisionerProvider } from "./provisioner/provider.js";
