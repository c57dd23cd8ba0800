import type { RunContext } from "../../../context.js";
import { type DataAccess } from "../data/archives.js";
import type { DataPlace } from "../data/places.js";
/** Only what the stack wrote to a copy of the user's files is saved: the rest may be large, and must stay today's. */
export declare class BoundFiles {
    private readonly context;
    private readonly place;
    private readonly all;
    private readonly file;
    constructor(context: RunContext, place: DataPlace, all: DataPlace[]);
    save(data: DataAccess): Promise<void>;
    restore(data: DataAccess): Promise<void>;
    private entries;
    private remove;
    private partOf;
    private archiveOf;
    private write;
}
/** For a bind that was put back whole: what `test` or a host command had brought into it comes again. */
export declare function keepCarried(context: RunContext, place: DataPlace, all: DataPlace[]): Promise<void>;
