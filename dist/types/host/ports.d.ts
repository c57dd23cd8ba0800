/**
 * A lease is a UDP socket on the port 10,000 below. The kernel gives that to one process only, whatever its user
 * or checkout, and takes it back when the process dies.
 */
export declare class PortLeases {
    private readonly inherited;
    /** By key, the ports of the stack whose place this one takes. */
    private readonly former;
    /** The leases of the manifest's port placeholders, by key. */
    readonly named: Map<string, number>;
    private readonly locks;
    private readonly avoided;
    /** `inherited` are the ports of a stack that another process leased and launched. */
    constructor(inherited?: readonly number[], named?: Record<string, number>, 
    /** By key, the ports of the stack whose place this one takes. */
    former?: Record<string, number>);
    /** A host port that is free for TCP and UDP alike, and that no other run can lease while this one lives. */
    lease(key?: string): Promise<number>;
    /** False when the port is taken, or outside the range that is leased. */
    leaseExact(port: number): Promise<boolean>;
    /** Whether this run leased the port. */
    holds(port: number): boolean;
    /** Never leases these: ports that containers publish need not be bound on this host. */
    avoid(ports: Iterable<number>): void;
    close(): void;
}
/** On macOS a listener on one of the two addresses does not keep us from the other. */
export declare function hasNoListener(port: number): Promise<boolean>;
export declare function canListen(port: number, host: string): Promise<boolean>;
export declare function accepts({ host, port, timeoutMs, }: {
    host: string;
    port: number;
    timeoutMs?: number;
}): Promise<boolean>;
