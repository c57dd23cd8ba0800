import { type Findings } from "../loader/findings.js";
/** Whether the services have names that only the run will know. */
export declare function launchesContainers(manifest: unknown): boolean;
export declare function auditLaunch(manifest: unknown, findings: Findings): void;
