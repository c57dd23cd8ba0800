/** A Compose command line, taken apart. */
export interface Invocation {
    /** The flags before the verb, which choose files and profiles. */
    flags: string[];
    project?: string;
    verb: string;
    /** The verb's own flags, without their values, each short one on its own. */
    options: string[];
    /** The values of `--pull` and `--rmi`. */
    pull?: string;
    rmi?: string;
    /** Empty for all. */
    services: string[];
}
/** `args` are the words after `docker compose`. */
export declare function parseInvocation(args: string[]): Invocation;
