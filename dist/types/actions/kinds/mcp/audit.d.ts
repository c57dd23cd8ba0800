import type { Findings } from "../../../manifest/loader/findings.js";
import { type PlacedMap } from "../../../manifest/walk.js";
/** MCP servers: named but not declared, and declared but never called. */
export declare function auditConnections(manifest: unknown, calls: readonly PlacedMap[], findings: Findings): void;
