import type { Finding } from "../../result/schema.js";
import type { CheckContext } from "../context.js";
import { type Entry } from "../tree.js";
/** One of `live.data`. Where there is no live stack, as in CI, it need not exist. */
export declare function searchHostPath(written: string, needles: string[], hasLive: boolean, check: CheckContext): Promise<Finding>;
export declare function searchPlace(place: string, open: () => AsyncIterable<Entry>, needles: string[], isOwn: (path: string) => Promise<boolean>): Promise<Finding>;
