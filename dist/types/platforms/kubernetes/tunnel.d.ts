import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import type { Api } from "./api.js";
/**
 * A TCP connection to a pod's port, through the API server. If nothing listens there, it ends with an error.
 * The protocol cannot close one direction alone, so the pod does not hear of `end()`, only of `destroy()`.
 */
export declare function dialPod(api: Api, { namespace, pod, port }: {
    namespace: string;
    pod: string;
    port: number;
}, signal?: AbortSignal): Promise<Duplex>;
export declare function carry(client: Socket, pod: Duplex): void;
