/** Lives in the private network, and makes there the sockets that the relay asks for. It ends with the relay. */
export declare function runAgent(folder: string, spawns: boolean): Promise<void>;
