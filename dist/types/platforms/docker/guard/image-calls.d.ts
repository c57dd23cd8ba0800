import type { Call, Passage } from "./call.js";
import type { Setting } from "./setting.js";
export declare function build(call: Call, setting: Setting): Promise<Passage>;
export declare function commit(call: Call, setting: Setting): Promise<Passage>;
export declare function pullOrImport(call: Call, setting: Setting): Promise<Passage | undefined>;
/** An archive's tags are at its end, and have to be noted before the engine has it. */
export declare function load(call: Call, setting: Setting): Promise<Passage>;
export declare function tagImage(call: Call, setting: Setting, name: string): Promise<Passage>;
export declare function inspectImage(call: Call, { images }: Setting, name: string): Promise<undefined>;
export declare function useImages(_: Call, { images }: Setting): Promise<undefined>;
/** A command may remove the tags that it has set or pulled, and an image of the run's that has no others. */
export declare function removeImage(call: Call, setting: Setting, name: string): Promise<Passage>;
