import type { Layout } from "./provider.js";
/** The host port behind each port placeholder of a launched stack. */
export declare function portsByKey({ services, ports }: Layout): Map<string, number>;
export declare function knownService({ services }: Layout, name: string): string;
