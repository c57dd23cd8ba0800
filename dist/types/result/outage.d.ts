/** A registry's or Docker's words for a missing or wrong login. */
export declare const NO_LOGIN: RegExp;
/**
 * Whether a failed command's output says that a registry, the network or the engine let it down. For commands that
 * fetch things, where nothing can be probed: only the tool knows what it asked for.
 */
export declare function tellsOfOutage(output: string): boolean;
