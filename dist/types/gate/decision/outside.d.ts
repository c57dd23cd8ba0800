import type { Action } from "../../manifest/schema/actions.js";
import type { Manifest } from "../../manifest/schema/manifest.js";
/**
 * Whether an action calls a server that the run did not start. Such a server is the same for the base and for the
 * change, and may well be running the change, so a base run learns nothing from it.
 */
export declare function callsOutside(action: Action, manifest: Manifest, env: NodeJS.ProcessEnv): boolean;
