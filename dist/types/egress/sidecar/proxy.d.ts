import { type Server } from "node:http";
import { type Policy } from "./policy.js";
/** The HTTP side of the sidecar. It listens nowhere itself: connections are handed to it. */
export declare function createProxy(policy: Policy, authorities?: string): Server;
