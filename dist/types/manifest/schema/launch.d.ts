import * as z from "zod/mini";
export declare const hardeningSchema: z.ZodMiniObject<{
    memory: z.ZodMiniOptional<z.ZodMiniString<string>>;
    cpus: z.ZodMiniOptional<z.ZodMiniString<string>>;
    pids: z.ZodMiniOptional<z.ZodMiniInt>;
    ephemeralStorage: z.ZodMiniOptional<z.ZodMiniString<string>>;
    dropCapabilities: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    noNewPrivileges: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    readOnlyRoot: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict>;
export declare const egressSchema: z.ZodMiniObject<{
    allow: z.ZodMiniArray<z.ZodMiniString<string>>;
    credentials: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
        secret: z.ZodMiniString<string>;
        hosts: z.ZodMiniArray<z.ZodMiniString<string>>;
        tls: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$strict>>>;
}, z.core.$strict>;
export declare const checkpointSchema: z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniObject<{
    key: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    maxAge: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniNumber<number>, z.ZodMiniString<string>]>>;
}, z.core.$strict>]>;
export declare function maxAgeMs(checkpoint: z.infer<typeof checkpointSchema> | undefined): number;
export type Hardening = z.infer<typeof hardeningSchema>;
export type Egress = z.infer<typeof egressSchema>;
