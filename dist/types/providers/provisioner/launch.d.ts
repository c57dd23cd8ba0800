import type { RunContext } from "../../context.js";
import type { ForeignResources } from "../../isolation/foreign.js";
import { type Stack } from "../provider.js";
import { type ResolvedCommand } from "./commands.js";
interface Planned {
    /** The plain commands that start services. None of their projects is another's. */
    commands: ResolvedCommand[];
    /** Undefined when no engine answers. */
    before?: ForeignResources;
}
/** Runs the provisioner as written, behind the guards, and finds the stack that it or the launch's steps left. */
export declare function launchProvisioned(context: RunContext, planned: Planned): Promise<Stack>;
export {};
