import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
export declare function commandSucceeds(run: string, { caller }: CheckContext): Promise<Finding>;
export declare function requestSucceeds(url: string, { caller }: CheckContext): Promise<Finding>;
