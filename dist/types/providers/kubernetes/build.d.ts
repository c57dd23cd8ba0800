import type { RunContext } from "../../context.js";
import type { Refusal } from "../../isolation/outcome.js";
import type { UsedImage } from "../../result/schema.js";
import type { BuiltIn } from "../provider.js";
export interface Builds {
    /** The run's tag for each key of `build`. */
    tags: Map<string, string>;
    refusals: Refusal[];
    run(): Promise<UsedImage[]>;
    inputs(): BuiltIn[];
}
/** A folder is its own context. A Dockerfile has `{workdir}` for its context, as with `docker build -f FILE .`. */
export declare function planBuilds(context: RunContext, written: Record<string, string>): Promise<Builds>;
