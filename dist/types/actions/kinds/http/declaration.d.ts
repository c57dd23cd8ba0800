import * as z from "zod/mini";
import { type Findings } from "../../../manifest/loader/findings.js";
import { type PlacedMap } from "../../../manifest/walk.js";
export declare const TOKEN: RegExp;
export declare const listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
declare const schema: z.ZodMiniObject<{
    http: z.ZodMiniString<string>;
    method: z.ZodMiniOptional<z.ZodMiniString<string>>;
    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    body: z.ZodMiniOptional<z.ZodMiniUnknown>;
    bodyFile: z.ZodMiniOptional<z.ZodMiniString<string>>;
    form: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    multipart: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
        file: z.ZodMiniString<string>;
        filename: z.ZodMiniOptional<z.ZodMiniString<string>>;
        contentType: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict>]>>>;
    followRedirects: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    stream: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
}, z.core.$strict>;
export type HttpInvoke = z.infer<typeof schema>;
export declare const http: {
    key: "http";
    noun: string;
    schema: z.ZodMiniObject<{
        http: z.ZodMiniString<string>;
        method: z.ZodMiniOptional<z.ZodMiniString<string>>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        body: z.ZodMiniOptional<z.ZodMiniUnknown>;
        bodyFile: z.ZodMiniOptional<z.ZodMiniString<string>>;
        form: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        multipart: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
            file: z.ZodMiniString<string>;
            filename: z.ZodMiniOptional<z.ZodMiniString<string>>;
            contentType: z.ZodMiniOptional<z.ZodMiniString<string>>;
        }, z.core.$strict>]>>>;
        followRedirects: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        stream: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    }, z.core.$strict>;
    schemaId: string;
    expects: {
        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
    };
    endingKey: string;
    defaultTimeoutSeconds: number;
    targetKey: string;
    describe: (invoke: {
        http: string;
        method?: string | undefined;
        headers?: Record<string, string> | undefined;
        body?: unknown;
        bodyFile?: string | undefined;
        form?: Record<string, string> | undefined;
        multipart?: Record<string, string | {
            file: string;
            filename?: string | undefined;
            contentType?: string | undefined;
        }> | undefined;
        followRedirects?: boolean | undefined;
        stream?: boolean | undefined;
        listen?: number | undefined;
    }) => string;
    auditCall: typeof auditRequest;
};
declare function auditRequest({ value: request, at }: PlacedMap, findings: Findings): void;
export declare function auditHeaders({ value, at }: PlacedMap, findings: Findings): void;
export {};
