import type { Draft } from "../rule.js";
/** Capabilities that reach past a container's namespaces. NET_ADMIN, SYS_PTRACE and the like do not. */
export declare const HOST_CAPABILITIES: RegExp;
export declare function hostAccess(draft: Draft, facts: {
    build: boolean;
}): void;
