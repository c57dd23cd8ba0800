import type { PlatformContext } from "../../context.js";
import { type ComposeModel } from "../../isolation/model.js";
import type { Port } from "../../platforms/routes.js";
/** Without `to`, the port is refused. Without `address`, it goes to another port of the host. */
export interface Redirect extends Port {
    to?: {
        address?: string;
        port: number;
    };
}
/** As an address to redirect to: the host's own in the router's first network. */
export declare const GATEWAY = "$gateway";
export interface Router {
    /** By network key. */
    addresses: Map<string, string>;
    gateway?: string;
}
interface RouterRequest {
    /** Among the run's routers. */
    index: number;
    /** The same for the same rules, in every model of the run. */
    key: string;
    /** Where all other ports go: an address, `host-gateway`, or the name that Docker Desktop resolves. */
    host: string;
    /** Their keys in the model. */
    networks: string[];
    /** The first that matches counts. */
    redirects: Redirect[];
}
/**
 * Starts a container that stands for the host. It is only a few NAT
 * rules in a network namespace of its own, so it carries every port, TCP and UDP, with no listener and no process in
 * the way. They are set by the iptables that the engine itself needs, so there is no image to pull.
 */
export declare function startRouter(context: PlatformContext, model: ComposeModel, { index, key, host, networks, redirects }: RouterRequest): Promise<Router>;
export {};
