import type { Stats } from "node:fs";
import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
declare const LARGEST_PARSED: {
    json: number;
    yaml: number;
};
type Format = keyof typeof LARGEST_PARSED;
export declare function pathExists(written: string, look: Look): Promise<Finding>;
export declare function fileParses(written: string, format: Format, look: Look): Promise<Finding>;
export declare function manifestEmitted(look: Look): Promise<Finding>;
export declare function mcpNamesSuffixed(written: string, { caller, context, seen }: Look): Promise<Finding>;
export declare function statIfThere(path: string): Promise<Stats | undefined>;
export {};
