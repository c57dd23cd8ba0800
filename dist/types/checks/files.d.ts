import type { Stats } from "node:fs";
import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
declare const LARGEST_PARSED: {
    json: number;
    yaml: number;
};
type Format = keyof typeof LARGEST_PARSED;
export declare function pathExists(written: string, check: CheckContext): Promise<Finding>;
export declare function fileParses(written: string, format: Format, check: CheckContext): Promise<Finding>;
export declare function manifestEmitted(check: CheckContext): Promise<Finding>;
export declare function mcpNamesSuffixed(written: string, { caller, context, facts }: CheckContext): Promise<Finding>;
export declare function statIfThere(path: string): Promise<Stats | undefined>;
export {};
