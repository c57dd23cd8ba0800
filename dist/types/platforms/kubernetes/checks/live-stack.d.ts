import type { CheckContext } from "../../../checks/context.js";
import type { Finding } from "../../../result/schema.js";
import type { LiveWatch } from "../live/watch.js";
export declare function liveStackUnmodified(watch: LiveWatch, { context, asked }: CheckContext): Promise<Finding>;
export declare function noLiveStack({ sought }: LiveWatch): string;
