export { composeProvider } from "../../stack/compose/provider.js";
export { processesProvider } from "../../stack/processes/provider.js";
export type { Capabilities, Plan } from "../../stack/provider.js";
export { provisionerProvider } from "../../stack/provisioner/provider.js";
export { assertProviderCompliance, type ComplianceReport, ProviderComplianceError } from "./compliance.js";
export { type Echo, type EchoOrigin, startEchoOrigin } from "./origin.js";
export type { ProviderHarness, ScenarioName, Violation } from "./trial.js";
