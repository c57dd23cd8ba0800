import type { PublishedPort } from "../../../providers/layout.js";
import type { Container } from "../engine/container-types.js";
import type { Readiness } from "./readiness.js";
/** What a container was like when its data was saved. */
interface Earlier {
    /** Absent when there was no way to look. */
    listening?: number[];
    /** The containers whose client it was. */
    uses?: string[];
}
/** Resolves when a container that has started on saved data is as it was. `published` are its service's ports. */
export declare function awaitRestarted(readiness: Readiness, known: Container, { listening, uses }: Earlier, published?: PublishedPort[]): Promise<void>;
export {};
