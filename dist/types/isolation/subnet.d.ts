/** An address is a subnet with no host bits. */
export interface Subnet {
    version: 4 | 6;
    first: bigint;
    hostBits: number;
}
export declare function parseSubnet(text: string): Subnet | undefined;
export declare function formatAddress({ version, first }: Subnet): string;
export declare function formatSubnet(subnet: Subnet): string;
export declare function holds(outer: Subnet, inner: Subnet): boolean;
/**
 * A private subnet for `wanted` that meets none of `taken`. It is drawn at random, outside the engine's default
 * pools, so that two runs rarely want the same one.
 */
export declare function freeSubnet(wanted: Subnet, taken: Subnet[], random: () => number): Subnet | undefined;
/** The part of `to` that stands where `part` stands in its own subnet. */
export declare function movedTo(to: Subnet, part: Subnet): Subnet;
