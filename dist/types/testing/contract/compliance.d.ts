import { type ProviderHarness, type Violation } from "./suite.js";
export interface ComplianceReport {
    /** The rows that held. */
    passed: string[];
}
export declare class ProviderComplianceError extends Error {
    readonly violations: Violation[];
    readonly name = "ProviderComplianceError";
    constructor(provider: string, violations: Violation[]);
}
/** Runs stacks through the provider and looks at what a user would see. Rejects with every violation at once. */
export declare function assertProviderCompliance(harness: ProviderHarness): Promise<ComplianceReport>;
