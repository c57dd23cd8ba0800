import type { ContainerSummary } from "../engine/container-types.js";
import type { Call, Passage } from "./call.js";
import type { Setting } from "./setting.js";
export declare function listedAsExited(setting: Setting, container: ContainerSummary): ContainerSummary;
export declare function inspectContainer(_: Call, setting: Setting): Promise<Passage | undefined>;
export declare function readLogs(_: Call, setting: Setting, name: string): Promise<Passage | undefined>;
export declare function hasSkipped({ context }: Setting): boolean;
