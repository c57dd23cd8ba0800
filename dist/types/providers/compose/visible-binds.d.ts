import type { RunContext } from "../../context.js";
import type { Draft, Facts } from "../../isolation/rule.js";
import type { PlanInputs } from "./isolate.js";
/** In place of a path that it does not have, an engine makes an empty folder, mounts that, and keeps it. */
export declare function assertEngineSees(context: RunContext, draft: Draft, facts: Omit<Facts, "ports">): Promise<void>;
/** A stand-in must not make up for a source that Compose would insist on. Asked at launch, since a step may make it. */
export declare function assertSourcesExist({ model, cli, facts }: PlanInputs): Promise<void>;
