import type { RunContext } from "../../../context.js";
import { type DataPlaces } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
/**
 * The places that these containers write to. Unlike `dataPlaces`, a bind stays apart from another container's that
 * holds it, as a database's folder lies in the application's.
 */
export declare function placesOf(context: RunContext, containers: Container[]): Promise<DataPlaces>;
/** A container's name that is the same in every run. */
export declare function plainName({ Name }: Container, project: string): string;
export declare function logFile(service: string): string;
export declare function dumpFile(container: string): string;
