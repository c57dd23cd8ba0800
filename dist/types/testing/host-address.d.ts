/** The address at which a container reaches a listener on this host. The listener must bind every interface. */
export declare function dockerHostAddress(env?: NodeJS.ProcessEnv): Promise<string>;
