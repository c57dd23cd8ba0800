/** Runs when the owner of the run in `scratch` has died, or a kept stack's lease has ended. Nobody reads its output. */
export declare function main([scratch, ownerPid, evenIfKept]: string[]): Promise<void>;
