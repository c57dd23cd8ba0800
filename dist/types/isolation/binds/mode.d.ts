import { type HostPath } from "../paths.js";
import type { BindMode, Facts } from "../rule.js";
/** What the nearest entry of the manifest's `binds`, at or above the path, asks for. */
export declare function chosenMode(path: string, { bindModes }: Facts): BindMode | undefined;
/** Code and settings are copied. Data starts empty, as a volume does. */
export declare function modeOf({ real, kind }: HostPath, facts: Facts): {
    mode: "copy" | "empty";
    usedBy?: string;
};
/** What a copy of this folder leaves out: others' data, and what `binds` wants empty. */
export declare function unwantedWithin(folder: string, facts: Facts): string[];
