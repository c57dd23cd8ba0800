import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
export declare function projectDistinct(look: Look): Promise<Finding>;
export declare function projectNameMatches(written: string, look: Look): Promise<Finding>;
