/** Serves the guards of `up` to the programs that it left running. It is one of the run's own, so `down` ends it. */
export declare function main([scratch, socketName, serving]: string[]): Promise<void>;
