import { Readable } from "node:stream";
import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
/**
 * Freezes a container that is about to be killed, and has it remove what it has added to the folder. Resolves to the
 * part of the archive that undoes its other changes since then, or to undefined when all has to be put back.
 */
export declare function differenceOf(engine: Engine, container: Container, { folder, archive, sinceMs }: {
    folder: string;
    archive: string;
    sinceMs: number;
}): Promise<Readable | undefined>;
