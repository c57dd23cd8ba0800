import type { RunContext } from "../../context.js";
import type { Layout } from "../layout.js";
import type { Stack } from "../provider.js";
import type { ResolvedCommand } from "./commands.js";
import type { Report } from "./report.js";
/** The stack that a launch left, in a Compose project or, with none, wherever its ports lead. */
export declare function openStack(context: RunContext, project: string | undefined, report: Report, commands: ResolvedCommand[]): Promise<Stack>;
export declare function attachStack(context: RunContext, layout: Layout): Promise<Stack>;
