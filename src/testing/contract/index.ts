export { composeProvider } from "../../providers/compose/provider.js";
export { processesProvider } from "../../providers/processes/provider.js";
export type { Capabilities, Plan } from "../../providers/provider.js";
export { provisionerProvider } from "../../providers/provisioner/provider.js";
export { assertProviderCompliance, type ComplianceReport, ProviderComplianceError } from "./compliance.js";
export { type Echo, type EchoOrigin, startEchoOrigin } from "./origin.js";
export type { ProviderHarness, ScenarioName, Violation } from "./trial.js";
