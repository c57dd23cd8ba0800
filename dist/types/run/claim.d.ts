import type { Engine } from "../docker/engine.js";
import type { OwnedContext } from "./context.js";
import type { Session } from "./session.js";
/** What kept the run from its engine or its ports, for setup to report. */
export interface Unclaimed {
    error: unknown;
}
/** Comes before setup. Throws only when the slot is in use. */
export declare function claim(session: Session): Promise<Unclaimed | undefined>;
/** The engine; undefined when none answers and the manifest can do without. */
export declare function engineIfAny(context: OwnedContext): Promise<Engine | undefined>;
/** Leases the ports that the manifest names, and finds `{docker_host}`. */
export declare function fillPlaceholders(context: OwnedContext, engine: Engine | undefined): Promise<void>;
