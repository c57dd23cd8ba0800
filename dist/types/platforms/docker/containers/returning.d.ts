import type { PublishedPort } from "../../../providers/layout.js";
import type { Container } from "../engine/container-types.js";
import type { Readiness } from "./readiness.js";
/** What a container was like when its data was saved. */
interface Earlier {
    /** Both are absent when there was no way to look. */
    program?: string;
    listening?: number[];
    /** The containers whose client it was. */
    uses?: string[];
}
/** Resolves when a container that has started on saved data is as it was. `published` are its service's ports. */
export declare function awaitRestarted(readiness: Readiness, known: Container, { program, listening, uses }: Earlier, report: (obstacle: string) => void, published?: PublishedPort[]): Promise<void>;
export {};
