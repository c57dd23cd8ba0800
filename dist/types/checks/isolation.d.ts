import type { IsolationCheckName } from "../manifest/schema/assertions.js";
import type { Check } from "./context.js";
export declare const ISOLATION_CHECKS: Record<IsolationCheckName, Check>;
