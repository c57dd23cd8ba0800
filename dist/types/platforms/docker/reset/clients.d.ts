import { type Network } from "../containers/network.js";
import type { Watch } from "../containers/watch.js";
import type { Container } from "../engine/container-types.js";
/**
 * Whether a client whose servers have restarted is known to have got over it, by experiment: its health check passes at
 * the first try, it is connected again, and it has shown that it replaces a dead connection if it still holds any.
 */
export declare function hasReconnected(watch: Watch, container: Container, { before, servers, mayCheck }: {
    before: Network;
    servers: string[];
    mayCheck: boolean;
}): Promise<boolean>;
