import type { RunContext } from "../../../context.js";
import type { Guard } from "../../guard.js";
/** What is wrong with this value of the setting, if anything. */
export declare function mistakeIn(forced: string | undefined): string | undefined;
export declare function openNetworkGuard(context: RunContext): Guard;
