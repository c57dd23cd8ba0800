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
}
/** Makes the stand-ins that are not there yet. They mirror the host's tree, so a bind inside another stays inside it. */
export declare function makeCopies(context: RunContext, facts: Making["facts"], binds: PrivateBind[]): Promise<void>;
export {};
