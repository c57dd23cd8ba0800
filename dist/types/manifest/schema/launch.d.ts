import * as z from "zod/mini";
declare const composeOptionsSchema: z.ZodMiniObject<{
    files: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    profiles: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    services: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    envFile: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    override: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    build: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    stopGrace: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    share: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    binds: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniEnum<{
        readonly: "readonly";
        copy: "copy";
        empty: "empty";
    }>>>;
}, z.core.$strict>;
export declare const composeSchema: z.ZodMiniUnion<readonly [z.ZodMiniLiteral<true>, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>, z.ZodMiniObject<{
    files: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    profiles: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    services: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    envFile: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    override: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    build: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    stopGrace: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    share: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    binds: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniEnum<{
        readonly: "readonly";
        copy: "copy";
        empty: "empty";
    }>>>;
}, z.core.$strict>]>;
export declare const processSchema: z.ZodMiniObject<{
    run: z.ZodMiniString<string>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict>;
export declare const hardeningSchema: z.ZodMiniObject<{
    memory: z.ZodMiniOptional<z.ZodMiniString<string>>;
    cpus: z.ZodMiniOptional<z.ZodMiniString<string>>;
    pids: z.ZodMiniOptional<z.ZodMiniInt>;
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
export type ComposeOptions = z.infer<typeof composeOptionsSchema>;
export type HostProcess = z.infer<typeof processSchema>;
export type Hardening = z.infer<typeof hardeningSchema>;
export type Egress = z.infer<typeof egressSchema>;
/** `launch.compose` in its long form, whichever form was written. */
export declare function composeOptions(compose: z.infer<typeof composeSchema>): ComposeOptions;
export {};
