import * as z from "zod/mini";
declare const schema: z.ZodMiniObject<{
    run: z.ZodMiniString<string>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
    service: z.ZodMiniOptional<z.ZodMiniString<string>>;
    isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict>;
export type CommandInvoke = z.infer<typeof schema>;
export declare const command: {
    key: "run";
    noun: string;
    schema: z.ZodMiniObject<{
        run: z.ZodMiniString<string>;
        env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
        service: z.ZodMiniOptional<z.ZodMiniString<string>>;
        isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$strict>;
    schemaId: string;
    expects: {
        exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
    };
    endingKey: string;
    defaultTimeoutSeconds: number;
    runsOn: ({ service }: {
        run: string;
        env?: Record<string, string> | undefined;
        cwd?: string | undefined;
        service?: string | undefined;
        isolate?: boolean | undefined;
    }) => "host" | "service";
    describe({ run }: {
        run: string;
        env?: Record<string, string> | undefined;
        cwd?: string | undefined;
        service?: string | undefined;
        isolate?: boolean | undefined;
    }): string;
};
/** For the features that rewrite a command line: reruns, splitting and reporters. */
export declare function isCommand(invoke: object): invoke is CommandInvoke;
export {};
