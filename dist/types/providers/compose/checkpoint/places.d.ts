import type { RunContext } from "../../../context.js";
import { type DataPlaces } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
/** Their places, with each of the run's own folders made: the engine would make a missing one only as its container starts. */
export declare function makePlaces(context: RunContext, containers: Container[]): Promise<DataPlaces>;
/** A container's name that is the same in every run. */
export declare function plainName({ Name }: Container, project: string): string;
export declare function logFile(service: string): string;
export declare function dumpFile(container: string): string;
