/** Lives on the host, and carries all that enters or leaves the private network. It ends with the agent. */
export declare function runRelay(folder: string): Promise<void>;
