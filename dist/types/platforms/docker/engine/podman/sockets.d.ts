/** Podman's address: the one that is set, else a socket that is there, else where an installed Podman would have it. */
export declare function podmanHost(env: NodeJS.ProcessEnv): string | undefined;
/** The command that makes Podman answer at this address; undefined for an address that is not Podman's. */
export declare function startCommand(host: string): string | undefined;
