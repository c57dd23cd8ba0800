import type * as z from "zod/mini";
import type { Tree } from "./tree.js";
export type Schema = z.core.$ZodType;
export type Shape = Readonly<Record<string, Schema>>;
export declare function definitionOf(schema: Schema): z.core.$ZodTypes["_zod"]["def"];
/** The branches of a union, or the schema itself. */
export declare function branchesOf(schema: Schema): readonly Schema[];
export declare function shapeOf(schema: Schema): Shape;
export declare function requiredKeys(schema: Schema): string[];
/** The values of a literal or an enum. */
export declare function choicesOf(schema: Schema): unknown[];
/** Whether a tree is of the schema's kind, whatever is inside it. */
export declare function fits(schema: Schema, tree: Tree): boolean;
/** What a schema takes, in a user's words. */
export declare function wanted(schema: Schema): string;
/** What a tree is, in a user's words. */
export declare function found(tree: Tree): string;
