export { composeProvider, kubernetesProvider, processesProvider, provisionerProvider, } from "../../providers/exported.js";
export { assertProviderCompliance, type ComplianceReport, ProviderComplianceError } from "./compliance.js";
export { type Echo, type EchoOrigin, startEchoOrigin } from "./echo-origin.js";
export type { SampleService, SampleStack, WrittenSample } from "./sample.js";
export type { ProviderHarness, ScenarioName, Violation } from "./suite.js";
