import type { Readiness } from "../../../platforms/docker/containers/readiness.js";
import type { DataPlace } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { PlannedLaunch } from "./key.js";
import type { Description, SavedPlace } from "./store.js";
/** Resolves when a server is healthy or listens, or shows that it never will. */
export declare function serves(readiness: Readiness, container: Container): Promise<unknown>;
/** `serves`, for a database on saved data: the one-shots may have waited for more than its health check does. */
export declare function servesAgain(readiness: Readiness, container: Container, earlier: Description["earlier"]): Promise<void>;
/** Takes the stack back to before its launch, which may have written to these places. */
export declare function wipe({ context, isolated: { model } }: PlannedLaunch, places: Map<DataPlace, SavedPlace>): Promise<void>;
