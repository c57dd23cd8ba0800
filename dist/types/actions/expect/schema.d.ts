import type { Caller } from "../caller.js";
import type { SchemaFault, Schemas } from "./unmet.js";
/** Compiles each schema of a run once. Its files come from the manifest's sources. */
export declare class SchemaValidators implements Schemas {
    private readonly loaded;
    private readonly compiled;
    private readonly documents;
    private readonly validators;
    constructor({ context }: Caller);
    faultsOf(schema: unknown, value: unknown): SchemaFault[];
    close(): Promise<void>;
    private compile;
    private validatorFor;
    /** By its file's URL or, where references start at an `$id`, by the end of that. */
    private documentAt;
}
