/** A Compose command line, taken apart. */
export interface Invocation {
    /** The flags before the verb, less `-p`. Each is one word, as `--file=compose.yaml`. */
    flags: string[];
    project?: string;
    verb: string;
    /** The verb's own flags, each short one on its own. A value follows its flag after `=`. */
    options: string[];
    /** The verb's other words, up to a container's own command. Empty for all services. */
    services: string[];
    /** The verb and all that follows it, as given. */
    rest: string[];
}
/** Where `compose` stands among the words after `docker`; undefined when they are another command. */
export declare function composeIndex(args: string[]): number | undefined;
/** `args` are the words after `docker compose`. */
export declare function parseInvocation(args: string[]): Invocation;
/** The values that one flag was given, of an invocation's `flags` or `options`. */
export declare function valuesOf(flags: string[], name: string): string[];
