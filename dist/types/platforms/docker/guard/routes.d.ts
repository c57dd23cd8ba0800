import type { Call, Passage } from "./call.js";
import type { Setting } from "./setting.js";
/** Throws to keep the call from the engine. `name` is what stands for the `*` of its pattern. */
export type Route = (call: Call, setting: Setting, name: string) => Promise<Passage | undefined>;
export declare function admit(call: Call, setting: Setting): Promise<Passage>;
