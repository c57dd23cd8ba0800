import type { ComposeModel } from "../../isolation/model.js";
import type { Draft } from "../../isolation/rule.js";
import type { RunContext } from "../context.js";
import type { Stack } from "../provider.js";
export { withPlaceholders } from "./egress/placeholders.js";
/** The last step of isolation: limits on every container, and what the stack may reach outside itself. */
export declare function confine(context: RunContext, draft: Draft): Promise<void>;
/** With `egress`, the gate listens before any service is created, and `launch` gets the model that depends on it. */
export declare function launchGated(context: RunContext, model: ComposeModel, launch: (model: ComposeModel) => Promise<Stack>): Promise<Stack>;
/** Asks the engine and not the manifest, which may have been edited since the launch. */
export declare function attachGated(context: RunContext, stack: Stack): Promise<Stack>;
