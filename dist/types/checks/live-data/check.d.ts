import type { Finding } from "../../result/schema.js";
import type { CheckContext } from "../context.js";
export declare function liveDataClean(check: CheckContext): Promise<Finding>;
