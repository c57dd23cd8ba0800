import type * as z from "zod/mini";
import type { ManifestPath } from "../../errors.js";
import { type Schema, type Shape } from "./shape.js";
import type { Tree } from "./tree.js";
export declare function wrongKind(schema: Schema, tree: Tree): string;
export declare function wrongValue(issue: z.core.$ZodIssue, schema: Schema, tree: Tree): string;
/** `meant` is the key of this map that the unknown one stands in for. */
export declare function unknownKey(key: string, shape: Shape, outer: Shape | undefined, at: ManifestPath): {
    message: string;
    meant?: string;
};
