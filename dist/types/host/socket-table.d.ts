export interface SocketRow {
    /** In the kernel's spelling, for `addressOf`. */
    local: string;
    localPort: number;
    remote: string;
    remotePort: number;
    /** Such as `01` for an established connection, or `0A` for a TCP socket that listens. */
    state: string;
    inode: string | undefined;
}
/** Reads the text of /proc/net/tcp, tcp6, udp or udp6. */
export declare function socketRows(text: string): SocketRow[];
/** The kernel prints each 32-bit word of an address as a little-endian number. */
export declare function addressOf(hex: string): string;
