import type { BindMode, Facts } from "../rule.js";
import { type Contents, type Entry } from "./contents.js";
import type { Bind } from "./mounts.js";
/** What the nearest entry of the manifest's `binds`, at or above the path, asks for. */
export declare function chosenMode(path: string, { bindModes }: Pick<Facts, "bindModes">): BindMode | undefined;
/** What the run does about a path. Code and settings are copied, and data starts empty, as a volume does. */
export type Treatment = Contents | {
    kind: "emptied" | "hidden";
};
/** Decides for the binds of one stack: by the manifest's `binds` where that speaks, else by the evidence. */
export declare class BindModes {
    private readonly binds;
    private readonly facts;
    private readonly evidence;
    private readonly hidden;
    constructor(binds: Bind[], facts: Facts);
    of({ host: { real, kind } }: Bind): Treatment;
    isMounted(path: string): boolean;
    /** What a copy of this folder must not simply take along. */
    within(folder: string): Generator<Entry & {
        contents: Treatment;
    }>;
    /** The paths below this folder that exist, and for which `binds` asks this. */
    chosenWithin(folder: string, wanted: BindMode): Entry[];
    /** Why a bind that is only read would show the stack real data, if it would. */
    exposes({ host: { real, kind }, mount }: Bind): string | undefined;
    private kindOf;
}
