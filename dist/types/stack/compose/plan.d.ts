import type { RunContext } from "../context.js";
import type { Plan } from "../provider.js";
export declare function planCompose(context: RunContext): Promise<Plan>;
