import type { Credential, SidecarConfig, TrafficEvent } from "./protocol.js";
import { type Client, type Names, StackMap } from "./stack.js";
export interface Destination {
    host: string;
    port: number;
}
/** Where to connect. The address is the one that was judged: the name is not resolved a second time. */
export interface Route extends Destination {
    address: string;
    tls: boolean;
    credentials: Credential[];
}
export declare class Denial extends Error {
}
/** Decides what passes, and reports each decision before the client can learn of it. */
export declare class Policy {
    private readonly config;
    private readonly names;
    private readonly report;
    readonly stack: StackMap;
    private readonly allow;
    private readonly credentials;
    private readonly isNear;
    /** `machine.places` are addresses and subnets by now. */
    constructor(config: SidecarConfig, names: Names, report: (traffic: TrafficEvent) => void);
    /** For bytes that pass untouched. Resolves to the address that was judged. */
    tunnel(client: Client, destination: Destination): Promise<Destination>;
    /** For a request that the sidecar reads and sends on. `tls` is set when its URL asks for that. */
    request(client: Client, { host, port }: Destination, tls: boolean): Promise<Route>;
    /** Whether the list admits the host; without `port`, on any port. */
    lists(host: string, port?: number): boolean;
    /** The credentials of a plain HTTP request to this host and port. */
    credentialsFor(host: string, port: number): Credential[];
    deny({ service }: Client, { host, port }: {
        host: string;
        port?: number;
    }, reason: string): Denial;
    private admit;
    private listsExactly;
    /** An allowed name may lead back to this machine. That takes an entry that clearly means it. */
    private objection;
}
