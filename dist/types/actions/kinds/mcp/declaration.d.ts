import * as z from "zod/mini";
import { auditConnections } from "./audit.js";
declare const schema: z.ZodMiniObject<{
    tool: z.ZodMiniString<string>;
    args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict>;
export type ToolInvoke = z.infer<typeof schema>;
export declare const mcp: {
    key: "tool";
    noun: string;
    schema: z.ZodMiniObject<{
        tool: z.ZodMiniString<string>;
        args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
        connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict>;
    schemaId: string;
    expects: {
        error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
    };
    endingKey: string;
    defaultTimeoutSeconds: number;
    usesConnections: true;
    describe: ({ tool }: {
        tool: string;
        args?: Record<string, unknown> | undefined;
        connection?: string | undefined;
    }) => string;
    auditManifest: typeof auditConnections;
};
export {};
