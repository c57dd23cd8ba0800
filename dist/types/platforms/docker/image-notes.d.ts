import type { Engine } from "./engine/engine.js";
import type { Volume } from "./engine/volumes.js";
/**
 * What a command did, or is about to do, to an image tag. Tags have no labels, so each note is an empty volume:
 * there other runs see it too, and it outlasts `kill -9`.
 */
export interface ImageNote {
    /** Absent for an image that was made without one. */
    tag?: string;
    /** The image that the tag named before any run touched it; absent if it named none. */
    was?: string;
    /** The image that the command left there: empty if it removed the tag, absent while its call is under way. */
    now?: string;
    /** `now` was made by a run. */
    made?: boolean;
    pulled?: boolean;
    /** The call failed, and left the tag alone. */
    failed?: boolean;
    at: number;
}
export interface StoredNote extends ImageNote {
    volume: string;
    slot: string;
}
export declare function isNote({ Labels }: Volume): boolean;
/** Oldest first. */
export declare function notesIn(volumes: Volume[]): StoredNote[];
/** Every run's. */
export declare function readNotes(engine: Engine): Promise<StoredNote[]>;
/** The tags under which the run's commands have built, loaded or tagged an image. */
export declare function builtTags(engine: Engine, slot: string): Promise<string[]>;
/** Resolves to the volume's name. */
export declare function writeNote(engine: Engine, slot: string, facts: Omit<ImageNote, "at">): Promise<string>;
/** Events tell only a volume's name. */
export declare function isNoteOn(tag: string, volume: string): boolean;
export declare function heldName(slot: string, image: string): string;
export declare function isHeldName(tag: string): boolean;
/** Puts a run's tags back, removes the images that it made, and then its notes. Safe to repeat. */
export declare function undoImageWork(engine: Engine, notes: StoredNote[]): Promise<void>;
/** A tag that somebody else has moved since stays where they put it. */
export declare function putTagsBack(engine: Engine, notes: StoredNote[], made?: Set<string>): Promise<void>;
