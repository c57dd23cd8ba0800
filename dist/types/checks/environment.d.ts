import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
export declare function variablesPresent(names: string[], { context }: CheckContext): Finding;
export declare function secretsPresent(check: CheckContext): Finding;
