import type { Program } from "../../../host/programs.js";
import type { PortRoutes } from "../../routes.js";
/** One way to lead a command's connections to the copy and keep them from the live stack. */
export interface Means {
    /** What it does with these routes, in a phrase for `plan`, `doctor` and the check. */
    describe(routes: PortRoutes): string;
    /** Why it cannot serve these routes, in a phrase; undefined when it can. Makes nothing lasting. */
    obstacle(routes: PortRoutes): Promise<string | undefined>;
    /** Puts the routes in force, before each command. Resolves to an obstacle if one shows only now. */
    open(routes: PortRoutes): Promise<string | undefined>;
    /** The program as it must be started, once `open` has succeeded. */
    wrap(program: Program, routes: PortRoutes): Program | Promise<Program>;
    /** Takes up the listeners that have appeared since the last look. */
    sync?(): Promise<void>;
    /** Tries what `open` would, for an obstacle that only trying shows. Leaves nothing. */
    probe?(): Promise<string | undefined>;
    /** Whether some process of the run has put it in force for the whole run. */
    inUse?(): boolean;
    /** Ends what this process serves. Release ends what is on record. */
    close(): Promise<void>;
}
