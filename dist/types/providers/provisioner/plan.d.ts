import type { RunContext } from "../../context.js";
import type { Plan } from "../provider.js";
export declare function planProvisioner(context: RunContext): Promise<Plan>;
