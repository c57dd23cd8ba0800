import type { Findings } from "../loader/findings.js";
/** MCP servers: named but not declared, and declared but never called. */
export declare function auditConnections(manifest: unknown, findings: Findings): void;
