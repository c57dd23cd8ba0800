/** A test for membership of any of these subnets or single addresses. */
export declare function within(places: string[]): (address: string) => boolean;
export declare const LOOPBACK: string[];
