import type { Engine } from "../../docker/engine.js";
import type { Finding } from "../../result/schema.js";
import type { Look } from "../look.js";
/** A finding for each volume and writable bind of the live stack. */
export declare function searchMounts(engine: Engine, needles: string[], look: Look): Promise<Finding[]>;
/** One of `live.data`. Where there is no live stack, as in CI, it need not exist. */
export declare function searchHostPath(written: string, needles: string[], hasLive: boolean, look: Look): Promise<Finding>;
