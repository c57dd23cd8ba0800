import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
export declare function hostCommandsIsolated({ context }: Pick<CheckContext, "context">): Promise<Finding>;
