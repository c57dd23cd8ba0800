import type { Socket } from "node:net";
import type { Address } from "../splice.js";
/**
 * Where something that came to the catch port was meant to go. Node cannot ask the kernel (SO_ORIGINAL_DST), but the
 * client's own socket still shows it.
 */
export declare class Destinations {
    private readonly agentPid;
    private readonly carried;
    constructor(agentPid: number);
    /** The firewall changes only the port of a connection, so `host` is known. */
    ofConnection(client: Socket, host: string): Address | undefined;
    /** Known only for a socket that is connected. */
    ofDatagram(senderPort: number): Address | undefined;
}
