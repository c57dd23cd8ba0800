import type { Engine } from "../engine/engine.js";
import { type StoredNote } from "../image-notes.js";
/** How a call that may have moved tags ended. */
export interface ImageOutcome {
    ok: boolean;
    /** Ids that its answer gave for what it made. */
    ids?: string[];
}
/** Notes what commands do to images, so that release can undo it, and keeps two runs from using each other's builds. */
export declare class ImageWork {
    private readonly engine;
    private readonly slot;
    /** The tag under which the copy builds what its compose files build as this one. */
    private readonly builtAs;
    /** Tags that were not here until a command pulled them. They stay, unless a command removes them. */
    readonly pulled: Set<string>;
    private underWay;
    private returning;
    constructor(engine: Engine, slot: string, 
    /** The tag under which the copy builds what its compose files build as this one. */
    builtAs: (tag: string) => string);
    /** For a call that moves tags or goes by them. Outside such calls, a tag that was here names what it did before. */
    during<T>(call: () => Promise<T>): Promise<T>;
    /** Call before the engine may move these tags, and call the result once it is done. */
    begin(references: string[], pulled?: boolean): Promise<(outcome: ImageOutcome) => Promise<void>>;
    notes(): Promise<StoredNote[]>;
    /** The reference, or an id in its place when the tag does not name the image that this run means by it. */
    meant(reference: string): Promise<string>;
    /** For builds, `save` and `push`, which go by name: gives the run its tags again where they have been put back. */
    reinstate(): Promise<void>;
    private putBack;
}
