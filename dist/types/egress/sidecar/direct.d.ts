import type { Server } from "node:http";
import type { Socket } from "node:net";
import type { Policy } from "./policy.js";
/** Serves programs that ignore the proxy variables: every allowed name resolves to the sidecar, which stands in for it. */
export declare class DirectRoutes {
    private readonly policy;
    private readonly proxy;
    private readonly lookedUp;
    constructor(policy: Policy, proxy: Server);
    remember(clientAddress: string, host: string): void;
    accept(socket: Socket): Promise<void>;
}
