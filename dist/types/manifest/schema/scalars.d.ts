import * as z from "zod/mini";
/** Attaches the text that editors show for a field. */
export declare function about<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema;
/** An optional field with its description. */
export declare function maybe<Schema extends z.ZodMiniType>(description: string, schema: Schema): z.ZodMiniOptional<Schema>;
export declare const text: z.ZodMiniString<string>;
export declare const texts: z.ZodMiniArray<z.ZodMiniString<string>>;
export declare const textOrTexts: z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>;
export declare const textMap: z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>;
export declare const valueMap: z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>;
export declare const seconds: z.ZodMiniNumber<number>;
export declare const count: z.ZodMiniInt;
export declare const isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
export declare const connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
export declare const variableName: z.ZodMiniString<string>;
export declare const size: z.ZodMiniString<string>;
export declare const cpus: z.ZodMiniString<string>;
/** Bytes in a `size`. Units are powers of 1024, as Docker reads them. */
export declare function sizeInBytes(written: string): number;
