import type { Server } from "node:net";
/** Listens on a socket in the run's scratch folder. Resolves to a path that is short enough to connect to. */
export declare function listenIn(scratch: string, name: string, server: Server): Promise<string>;
/** A path of the scratch folder under which a socket can have that name. */
export declare function socketFolder(scratch: string, name: string): string;
