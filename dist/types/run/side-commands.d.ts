import type { PhaseName } from "../result/schema.js";
import type { RunContext } from "../stack/context.js";
import type { Refusal } from "../stack/provider.js";
export declare const AFTER_SETUP: PhaseName[];
/** What these phases' own `docker compose` commands would share. The provisioner judges its launch and teardown itself. */
export declare function sideRefusals(context: RunContext, phases: PhaseName[]): Promise<Refusal[]>;
