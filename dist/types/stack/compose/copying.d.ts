import type { PrivateBind } from "../../isolation/rule.js";
import type { RunContext } from "../context.js";
/** Copies the paths into a folder. `cp -a` keeps owners, modes, times and links, and shares blocks where it can. */
export declare function copyInto(context: RunContext, sources: string[], folder: string): Promise<void>;
/** An engine that cannot see the copies would mount empty folders in their place, and keep those. */
export declare function assertEngineSees(context: RunContext, binds: PrivateBind[]): Promise<void>;
