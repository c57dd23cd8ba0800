import type { IsolationCheckName } from "../manifest/schema/assertions.js";
import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
type Check = (look: Look) => Promise<Finding> | Finding;
export declare const ISOLATION_CHECKS: Record<IsolationCheckName, Check>;
export {};
