import { type Call } from "./call.js";
import { type Need } from "./policy.js";
import type { Setting } from "./setting.js";
type Endpoints = Record<string, {
    NetworkID?: string;
    Links?: string[];
} | undefined>;
export declare function createContainer(call: Call, setting: Setting): Promise<undefined>;
/** A network that is not there is the engine's to report. */
export declare function networkNeeds(setting: Setting, endpoints: Endpoints): Promise<Need[]>;
export {};
