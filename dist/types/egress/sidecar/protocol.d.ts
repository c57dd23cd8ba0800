export interface SidecarConfig {
    allow: string[];
    credentials: Credential[];
    /** Certificates to trust beside Node's own, as PEM. */
    authorities?: string;
    /** The stack's closed networks. */
    networks: SidecarNetwork[];
    services: SidecarService[];
    /** The sidecar's address on its own open network, where published ports arrive. */
    outerAddress: string;
    proxyPort: number;
    dnsPort: number;
    /** Ports on which the sidecar stands in for allowed hosts, for programs that ignore the proxy variables. */
    directPorts: number[];
    relays: Relay[];
    machine: Machine;
    /** The closed networks have no resolver, so the stack's own names are looked up here too, in the last `Roster`. */
    byRoster?: boolean;
}
export interface Roster {
    members: Member[];
    /** The id of the `who` report that asked for it. */
    answers?: number;
}
/** A container on one network. */
export interface Member {
    /** Its own first. */
    names: string[];
    network: string;
    address: string;
}
export interface Credential {
    placeholder: string;
    secret: string;
    hosts: string[];
    tls: boolean;
}
export interface SidecarNetwork {
    name: string;
    subnets: string[];
    /** The sidecar's own. */
    address: string;
}
export interface SidecarService {
    name: string;
    /** Its other names in the stack. */
    aliases: string[];
    /** Its containers are `<container>-<replica>`; a one-off copy of one adds `-run-<id>`. */
    container: string;
    networks: string[];
}
export interface Relay {
    protocol: "tcp" | "udp";
    /** The sidecar's port. */
    listen: number;
    host: string;
    port: number;
}
/** What lies beside the stack, and so must not be reached by the accident of a name. */
export interface Machine {
    /** The host's addresses, the engine's subnets, and names that resolve to the host. */
    places: string[];
    /** Host ports that other containers publish. */
    livePorts: number[];
    /** The compose files' own host ports, each with the sidecar's port that relays to the copy. */
    moved: [port: number, listen: number][];
    /** Names that the stack's own `extra_hosts` tie to an address. */
    pinned: string[];
}
export interface TrafficEvent {
    type: "allow" | "deny";
    host: string;
    /** Absent when only the name was asked for. */
    port?: number;
    service?: string;
    reason?: string;
}
export type Report = TrafficEvent | {
    type: "ready";
} | {
    type: "sync";
    token: string;
} | {
    type: "who";
    id: number;
};
