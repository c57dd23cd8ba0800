import type { RunContext } from "../context.js";
import type { ComposeModel } from "../isolation/model.js";
import type { Pin, PublishedRelay } from "./wiring.js";
/** Of the container and of its open network. No service can have it: Compose ends their names in a number. */
export declare function sidecarName(project: string): string;
/** Makes the stack's networks and the sidecar on all of them, ready to start. Resolves to its id. */
export declare function createSidecar(context: RunContext, model: ComposeModel, { relays, pins }: {
    relays: PublishedRelay[];
    pins: Pin[];
}): Promise<string>;
