import type { RunContext } from "../context.js";
import type { ComposeModel } from "../isolation/model.js";
import type { LeasedPublication } from "../isolation/publications.js";
import type { Draft } from "../isolation/rule.js";
import type { Stack } from "../providers/provider.js";
export { withPlaceholders } from "./placeholders.js";
/** The last step of isolation: limits on every container, and what the stack may reach outside itself. */
export declare function confine(context: RunContext, draft: Draft): Promise<void>;
/** The sidecar, or without `egress` a router, is there before any service, and `launch` gets the model that depends on it. */
export declare function launchWithEgress(context: RunContext, { model, ports }: {
    model: ComposeModel;
    ports: LeasedPublication[];
}, launch: (model: ComposeModel) => Promise<Stack>): Promise<Stack>;
/** Asks the engine and not the manifest, which may have been edited since the launch. */
export declare function attachWithEgress(context: RunContext, stack: Stack): Promise<Stack>;
