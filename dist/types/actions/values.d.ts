import type { Scope } from "../manifest/template.js";
import type { Reply } from "./reply.js";
/** The replies of earlier steps, which later ones read as `{{step.field}}`. */
export declare class StepValues {
    readonly shared?: StepValues | undefined;
    scope: Scope;
    private own;
    /** It starts with what `shared` holds, and never changes that. */
    constructor(base: Scope, shared?: StepValues | undefined);
    remember(name: string, reply: Reply): void;
}
