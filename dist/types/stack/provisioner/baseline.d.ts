import type { Others } from "../../isolation/others.js";
import type { RunContext } from "../context.js";
import type { Place } from "../record.js";
import { type Inventory } from "../survey/others.js";
type Labels = Record<string, string> | null;
/** All that was there before the run. What setup's steps made under the slot's name is the run's own. */
export declare function readBaseline(context: RunContext): Promise<Others>;
/** Whether a thing's name, project or label says that it is this run's. */
export declare function slotNamed(place: Place, inventory: Inventory): (name: string, labels: Labels) => boolean;
export declare function carriesSlot(name: string, { slot }: Place): boolean;
export declare function otherRunsProjects({ slot }: Place, { volumes }: Inventory): string[];
export {};
