import type { Pod, Service } from "../objects.js";
export interface OpenPort {
    port: number;
    protocol: string;
    /** Such as `Service shop/api`. */
    holder: string;
}
/** The ports that these take on the nodes. The load balancer of a local cluster is this machine too. */
export declare function nodePorts(services: Service[], pods: Pod[], isLocal: boolean): OpenPort[];
/** The local ports of each `kubectl port-forward` on this machine that the run did not start, wherever it leads. */
export declare function portForwards(scratch: string): OpenPort[];
/** `8080` and `8080:80` name a local port. `:80` leaves it to chance, so no test can have it in its settings. */
export declare function forwardedPorts(words: string[]): number[];
