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
declare const composeSchema: z.ZodMiniUnion<readonly [z.ZodMiniLiteral<true>, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>, z.ZodMiniObject<{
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
export type ComposeOptions = z.infer<typeof composeOptionsSchema>;
export declare const compose: {
    readonly name: "compose";
    readonly schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniLiteral<true>, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>, z.ZodMiniObject<{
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
    }, z.core.$strict>]>>;
    readonly platform: "docker";
    readonly capabilities: {
        readonly containers: true;
        readonly egress: true;
        readonly hardening: true;
        readonly reset: true;
    };
    readonly companions: readonly ["processes"];
    readonly share: (settings: string | true | string[] | {
        files?: string | string[] | undefined;
        profiles?: string[] | undefined;
        services?: string[] | undefined;
        envFile?: string | string[] | undefined;
        env?: Record<string, string> | undefined;
        override?: Record<string, unknown> | undefined;
        build?: boolean | undefined;
        stopGrace?: number | undefined;
        share?: string[] | undefined;
        binds?: Record<string, "readonly" | "copy" | "empty"> | undefined;
    } | undefined) => string[];
    readonly inputs: (settings: string | true | string[] | {
        files?: string | string[] | undefined;
        profiles?: string[] | undefined;
        services?: string[] | undefined;
        envFile?: string | string[] | undefined;
        env?: Record<string, string> | undefined;
        override?: Record<string, unknown> | undefined;
        build?: boolean | undefined;
        stopGrace?: number | undefined;
        share?: string[] | undefined;
        binds?: Record<string, "readonly" | "copy" | "empty"> | undefined;
    } | undefined) => {
        envFiles: string[];
        composeFiles: string[];
    };
    readonly commandEnvironment: ({ project }: import("../declaration.js").RunNames) => {
        COMPOSE_PROJECT_NAME: string;
    };
};
/** `launch.compose` in its long form, whichever form was written. */
export declare function composeOptions(compose: z.infer<typeof composeSchema>): ComposeOptions;
export {};
