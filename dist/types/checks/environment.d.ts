import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
export declare function variablesPresent(names: string[], { context }: Look): Finding;
export declare function secretsPresent(look: Look): Finding;
