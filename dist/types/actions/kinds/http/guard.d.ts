import type { TargetContext } from "../../targets.js";
/** What a request may do to the live stack: nothing, `read` as live-NAME does, or `any` as a live MCP connection. */
export type LiveAccess = "none" | "read" | "any";
/** Throws, before anything is sent, for a request that could disturb the live stack. */
export declare function guardLive(from: TargetContext, url: URL, method: string, access: LiveAccess): Promise<void>;
