import * as z from "zod/mini";
import type { Findings } from "../../../manifest/loader/findings.js";
import { type PlacedMap } from "../../../manifest/walk.js";
/** The key of an item of `send` that is no message, but waits for one. */
export declare const AWAIT = "$await";
declare const schema: z.ZodMiniObject<{
    ws: z.ZodMiniString<string>;
    send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
}, z.core.$strict>;
export type WsInvoke = z.infer<typeof schema>;
export declare const ws: {
    key: "ws";
    noun: string;
    schema: z.ZodMiniObject<{
        ws: z.ZodMiniString<string>;
        send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    }, z.core.$strict>;
    schemaId: string;
    expects: {
        close: z.ZodMiniOptional<z.ZodMiniInt>;
        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
    };
    endingKey: string;
    defaultTimeoutSeconds: number;
    targetKey: string;
    describe: (invoke: {
        ws: string;
        send?: unknown[] | undefined;
        headers?: Record<string, string> | undefined;
        protocols?: string | string[] | undefined;
        listen?: number | undefined;
    }) => string;
    auditCall: typeof auditSocket;
};
declare function auditSocket(placed: PlacedMap, findings: Findings): void;
export {};
