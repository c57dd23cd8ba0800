import type { RunContext } from "../../../context.js";
import type { Forecast } from "../../../result/forecast.js";
import type { LaunchOptions } from "../../provider.js";
import type { Isolated, PlanInputs } from "../isolate.js";
import type { CheckpointHooks } from "../launch-order.js";
import { type PlannedLaunch } from "./key.js";
export declare function plannedLaunch(context: RunContext, inputs: PlanInputs, isolated: Isolated): PlannedLaunch;
/** How this launch restores a checkpoint or saves one, if it can. Call it once the images are there. */
export declare function checkpointHooks(planned: PlannedLaunch, { fresh, mayReset, keep, readyTimeoutMs }: LaunchOptions): Promise<CheckpointHooks | undefined>;
/** What the next launch would do. Images are not built, and steps not run. */
export declare function forecast(planned: PlannedLaunch): Promise<Forecast>;
