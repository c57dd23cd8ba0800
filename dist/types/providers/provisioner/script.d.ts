/** A `docker compose` command whose words can be known without running anything else. */
export interface PlainCommand {
    /** The `cd`s and assignments that come before it, as sh. */
    prelude: string[];
    /** The variables that those hand to it. */
    exported: string[];
    /** As written, from `docker` on. */
    words: string[];
    /** Some other program runs first, and may yet write the files that it reads. */
    afterOthers: boolean;
}
/** The plain Compose commands of a sh script, up to its first construct that is more than a list of commands. */
export declare function plainCommands(script: string): PlainCommand[];
/** Whether any command of a sh script names Docker's CLI, as its program or, like `sudo docker`, after it. */
export declare function namesDocker(script: string): boolean;
