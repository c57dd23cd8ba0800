import type { DirectRoutes } from "./direct.js";
import type { Policy } from "./policy.js";
/**
 * Answers what the engine's resolver does not know. No query is ever sent on, so DNS is no way out:
 * an allowed name is the sidecar's own address, and any other does not exist.
 */
export declare function answerQuery(query: Buffer, from: string, { policy, direct, byRoster }: {
    policy: Policy;
    direct: DirectRoutes;
    byRoster?: boolean;
}): Promise<Buffer | undefined>;
