/** Whose a thing is. `nobody`: it is in no Compose project and no run, as a job's service containers are. */
export type Owner = {
    is: "run" | "testenv" | "nobody";
} | {
    is: "project";
    name: string;
} | {
    is: "other-run";
    slot: string;
};
export interface Thing {
    kind: "container" | "network" | "volume" | "image" | "path" | "port" | "project";
    name: string;
    owner: Owner;
    /** A buildx builder's container. */
    builder?: boolean;
}
export type Act = "change" | "start" | "enter" | "join" | "write";
/** Something that a call would do. */
export interface Need {
    act: Act;
    /** To stand before the thing in a message, such as `stop` or `run a command in`. */
    verb: string;
    thing: Thing;
    /** An entry of `share`, or a check of setup that the manifest can switch off, that allows it. */
    waivers?: string[];
    /** The way out, where the act's usual one does not apply. */
    instead?: string;
}
/** A call that the guard keeps from the engine. */
export declare class Refused extends Error {
    constructor(deed: string, why: string, instead?: string);
}
/** Throws for the first need that is not allowed. `waived` holds the waivers that the manifest gives. */
export declare function enforce(needs: Need[], waived: ReadonlySet<string>): void;
