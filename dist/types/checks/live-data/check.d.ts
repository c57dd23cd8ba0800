import type { Finding } from "../../result/schema.js";
import type { Look } from "../look.js";
export declare function liveDataClean(look: Look): Promise<Finding>;
