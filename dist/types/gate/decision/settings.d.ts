import type { GateSettings } from "../../manifest/schema/manifest.js";
export type Settings = Required<GateSettings>;
/** A manifest's `gate:` block with its defaults. */
export declare function settingsFrom(gate?: GateSettings): Settings;
