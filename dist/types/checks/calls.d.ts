import type { CommandInvoke, HttpInvoke } from "../manifest/schema/actions.js";
import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
export declare function callSucceeds(invoke: CommandInvoke | HttpInvoke, { caller }: Look): Promise<Finding>;
