import type { RunContext } from "../../context.js";
import type { Facts, PrivateBind } from "../../isolation/rule.js";
import { type Copies } from "./copies-note.js";
interface Making {
    context: RunContext;
    facts: Omit<Facts, "ports">;
    binds: PrivateBind[];
    /** As they were before this work. */
    earlier: Copies | undefined;
    count(files: number): void;
    /** The work that a refresh needs, and a container does not. */
    listings: Promise<void>[];
}
/** Makes the stand-ins that are not there yet. They mirror the host's tree, so a bind inside another stays inside it. */
export declare function makeCopies(context: RunContext, facts: Making["facts"], binds: PrivateBind[]): Promise<void>;
/** Like `makeCopies`, for a caller that starts containers meanwhile. */
export declare function beginCopies(context: RunContext, facts: Making["facts"], binds: PrivateBind[]): {
    mountable: Promise<unknown>;
    complete: Promise<unknown>;
};
export {};
