import { type SocketRow } from "../../../host/socket-table.js";
/** A TCP socket that listens, or a UDP socket that is bound and has no fixed peer. */
export interface Listener {
    protocol: "tcp" | "udp";
    /** Such as `127.0.0.1` or `::1`. `0.0.0.0` and `::` stand for every address; `::` most often takes IPv4 too. */
    address: string;
    port: number;
}
/** On Linux a run listens here too, which tells other runs that the port leads to a copy. It ends with the process. */
export declare const MARK = "127.116.101.1";
/** What listens in the network namespace of a process. macOS has only one. A TCP table costs the kernel some 3 ms. */
export declare function listenersOf(pid?: number | "self", protocols?: Listener["protocol"][]): Promise<Listener[]>;
/** The listeners in the text of /proc/net/tcp, tcp6, udp or udp6. */
export declare function parseSocketTable(text: string, protocol: Listener["protocol"]): Listener[];
export declare function listenersAmong(rows: SocketRow[], protocol: Listener["protocol"]): Listener[];
/** Reads the output of macOS's `netstat -anl`, which writes `127.0.0.1.5432` and `*.5432`. */
export declare function parseNetstat(text: string): Listener[];
/** The ports among these listeners that lead to some run's copy. */
export declare function portsOfRuns(listeners: Listener[]): Set<number>;
export declare function isLoopback(address: string): boolean;
