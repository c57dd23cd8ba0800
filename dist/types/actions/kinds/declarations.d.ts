import type { CallKind } from "./kind.js";
declare const DECLARED: readonly [{
    key: "run";
    noun: string;
    schema: import("zod/mini").ZodMiniObject<{
        run: import("zod/mini").ZodMiniString<string>;
        env: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        cwd: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
        service: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
        isolate: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniBoolean<boolean>>;
    }, import("zod/v4/core").$strict>;
    schemaId: string;
    expects: {
        exitCode: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniInt>;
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
}, {
    key: "http";
    noun: string;
    schema: import("zod/mini").ZodMiniObject<{
        http: import("zod/mini").ZodMiniString<string>;
        method: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
        headers: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        body: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnknown>;
        bodyFile: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
        form: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        multipart: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniObject<{
            file: import("zod/mini").ZodMiniString<string>;
            filename: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
            contentType: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
        }, import("zod/v4/core").$strict>]>>>;
        followRedirects: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniBoolean<boolean>>;
        stream: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniBoolean<boolean>>;
        listen: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniNumber<number>>;
    }, import("zod/v4/core").$strict>;
    schemaId: string;
    expects: {
        status: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniInt, import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniInt, import("zod/mini").ZodMiniString<string>]>>]>>;
        headers: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        error: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniBoolean<boolean>, import("zod/mini").ZodMiniString<string>]>>;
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
    auditCall: ({ value: request, at }: import("../../manifest/walk.js").PlacedMap, findings: import("../../manifest/loader/findings.js").Findings) => void;
}, {
    key: "ws";
    noun: string;
    schema: import("zod/mini").ZodMiniObject<{
        ws: import("zod/mini").ZodMiniString<string>;
        send: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniUnknown>>;
        headers: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        protocols: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>]>>;
        listen: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniNumber<number>>;
    }, import("zod/v4/core").$strict>;
    schemaId: string;
    expects: {
        close: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniInt>;
        status: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniInt, import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniInt, import("zod/mini").ZodMiniString<string>]>>]>>;
        headers: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        error: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniBoolean<boolean>, import("zod/mini").ZodMiniString<string>]>>;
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
    auditCall: (placed: import("../../manifest/walk.js").PlacedMap, findings: import("../../manifest/loader/findings.js").Findings) => void;
}, {
    key: "tool";
    noun: string;
    schema: import("zod/mini").ZodMiniObject<{
        tool: import("zod/mini").ZodMiniString<string>;
        args: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniUnknown>>;
        connection: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
    }, import("zod/v4/core").$strict>;
    schemaId: string;
    expects: {
        error: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniBoolean<boolean>, import("zod/mini").ZodMiniString<string>]>>;
    };
    endingKey: string;
    defaultTimeoutSeconds: number;
    usesConnections: true;
    describe: ({ tool }: {
        tool: string;
        args?: Record<string, unknown> | undefined;
        connection?: string | undefined;
    }) => string;
    auditManifest: typeof import("./mcp/audit.js").auditConnections;
}];
/** Each kind with its exact type, from which the manifest's types are derived. */
export type DeclaredKind = (typeof DECLARED)[number];
export declare const CALL_KINDS: readonly (CallKind & Pick<DeclaredKind, "key" | "schema">)[];
export declare const ENDING_KEYS: string[];
/** Undefined for a sequence, and for what is malformed. */
export declare function findKind(invoke: unknown): (typeof CALL_KINDS)[number] | undefined;
export declare function kindOf(invoke: object): (typeof CALL_KINDS)[number];
/** The kinds that take this key of `expect`, if `kind` does not. */
export declare function othersExpecting(key: string, kind: CallKind): CallKind[];
export declare function describeCall(invoke: object): string;
/** The TARGET that a call addresses, as written. */
export declare function targetOf(invoke: object): string | undefined;
export {};
