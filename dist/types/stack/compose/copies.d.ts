import type { PrivateBind } from "../../isolation/rule.js";
import type { RunContext } from "../context.js";
/** Makes the stand-ins. They mirror the host's tree, so a bind inside another stays inside it. */
export declare function makeCopies(context: RunContext, binds: PrivateBind[], elsewhere: boolean): Promise<void>;
/** The nearest of the binds that holds this one. */
export declare function parentOf({ source }: {
    source: string;
}, binds: PrivateBind[]): PrivateBind | undefined;
