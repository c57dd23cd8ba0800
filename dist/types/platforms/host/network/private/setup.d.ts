/** Absolute paths. `firewall` is iptables-restore or nft. */
export type Tools = Record<"unshare" | "ip" | "firewall", string>;
/**
 * The arguments of `unshare` that make the private network and then run the program that follows them.
 * The network has the host's addresses, and no way out: what is sent elsewhere comes to the catch port.
 * Each of the `hidden` folders is an empty one there.
 */
export declare function setupArguments(tools: Tools, hostsFile: string, hidden?: string[]): Promise<string[]>;
/** Those of resolv.conf. They get listeners of their own, since not every resolver connects its socket. */
export declare function nameServers(): string[];
