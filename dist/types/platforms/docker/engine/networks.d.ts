import type { Labels } from "./container-types.js";
import type { CallOptions, Filters, Transport } from "./transport.js";
export interface Network {
    Id: string;
    Name: string;
    Created: string;
    Driver: string;
    Internal: boolean;
    EnableIPv6: boolean;
    IPAM: {
        Config: {
            Subnet?: string;
            Gateway?: string;
        }[] | null;
    };
    Options: Record<string, string> | null;
    Labels: Labels | null;
}
export type NetworkRequest = {
    Name: string;
} & Partial<Omit<Network, "Id" | "Created">>;
export declare class Networks {
    private readonly api;
    constructor(api: Transport);
    list(filters?: Filters, options?: CallOptions): Promise<Network[]>;
    /**
     * By name, id or the start of an id. Keep this, and a disconnect, away from a network whose containers are ending:
     * Docker 28 may then go on counting one of them, and refuse to remove the network until it is restarted.
     */
    inspect(id: string, options?: CallOptions): Promise<Network>;
    /** Resolves to the id. A name that is taken is an `EngineError` with status 409. */
    create(network: NetworkRequest, options?: CallOptions): Promise<string>;
    connect(id: string, container: string, options?: CallOptions & {
        aliases?: string[];
        address?: string;
    }): Promise<void>;
    /** One that is gone already is no error. */
    remove(id: string, options?: CallOptions): Promise<void>;
}
