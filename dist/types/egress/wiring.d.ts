import type { RunInfo } from "../context.js";
import { type ComposeModel, type ComposeService } from "../isolation/model.js";
import type { Relay, SidecarService } from "./sidecar/protocol.js";
export interface PublishedRelay extends Relay {
    hostIp: string;
    hostPort: number;
}
export declare function allowList({ loaded, scope }: RunInfo): string[];
export declare function proxyPortOf(allow: string[]): number;
/**
 * The ports on which the sidecar stands in for allowed hosts. It cannot listen on all, so an entry with no port gets
 * the usual ones, and those that `settings` write after a name that it admits.
 */
export declare function directPortsOf(allow: string[], settings: string): number[];
export declare function servicesOf(model: ComposeModel): SidecarService[];
/** A closed network publishes nothing, so the sidecar publishes each port in the service's stead. */
export declare function relaysOf(model: ComposeModel): PublishedRelay[];
export interface Pin {
    name: string;
    address: string;
}
export declare function pinsOf({ extra_hosts }: ComposeService): Pin[];
/** Whether an `extra_hosts` entry leads out of the stack. The sidecar takes those over, so that the name leads to it. */
export declare function leadsOut(model: ComposeModel): (pin: Pin) => boolean;
