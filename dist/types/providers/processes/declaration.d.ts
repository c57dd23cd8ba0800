import * as z from "zod/mini";
declare const processSchema: z.ZodMiniObject<{
    run: z.ZodMiniString<string>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
    isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict>;
export type HostProcess = z.infer<typeof processSchema>;
export declare const processes: {
    readonly name: "processes";
    readonly schema: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
        run: z.ZodMiniString<string>;
        env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
        isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$strict>>>;
    readonly platform: "host";
    readonly capabilities: {
        readonly containers: false;
        readonly egress: false;
        readonly hardening: false;
    };
    readonly services: typeof namesIn;
    readonly audit: ({ value, at }: import("../../manifest/walk.js").Placed<unknown>, findings: import("../../manifest/loader/findings.js").Findings) => void;
};
declare function namesIn(settings: unknown): string[];
export {};
