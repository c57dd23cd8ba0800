import type { Hazard } from "../draft.js";
import type { Facts } from "../rule.js";
import type { Bind } from "./mounts.js";
/** Why no stand-in would do for this bind, if none would. */
export declare function hazardOf({ name, mount, source, host }: Bind, facts: Facts): Hazard | undefined;
