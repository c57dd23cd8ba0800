import * as z from "zod/mini";
export declare const commandSchema: z.ZodMiniObject<{
    run: z.ZodMiniString<string>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
    service: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict>;
export declare const httpSchema: z.ZodMiniObject<{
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
}, z.core.$strict>;
export declare const toolSchema: z.ZodMiniObject<{
    tool: z.ZodMiniString<string>;
    args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict>;
declare const expectSchema: z.ZodMiniObject<{
    exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
    status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
    contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
    returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    field: z.ZodMiniOptional<z.ZodMiniString<string>>;
    equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
    json: z.ZodMiniOptional<z.ZodMiniUnknown>;
    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
    maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    count: z.ZodMiniOptional<z.ZodMiniInt>;
    within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
}, z.core.$strict>;
export declare const namedCallSchema: z.ZodMiniObject<{
    invoke: z.ZodMiniUnion<readonly [z.ZodMiniObject<{
        run: z.ZodMiniString<string>;
        env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
        service: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict>, z.ZodMiniObject<{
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
    }, z.core.$strict>, z.ZodMiniObject<{
        tool: z.ZodMiniString<string>;
        args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
        connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict>]>;
    name: z.ZodMiniString<string>;
    expect: z.ZodMiniOptional<z.ZodMiniObject<{
        exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
        contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
        returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        field: z.ZodMiniOptional<z.ZodMiniString<string>>;
        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
        json: z.ZodMiniOptional<z.ZodMiniUnknown>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
        maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        count: z.ZodMiniOptional<z.ZodMiniInt>;
        within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    }, z.core.$strict>>;
    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    secret: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict>;
export declare const actionSchema: z.ZodMiniObject<{
    name: z.ZodMiniString<string>;
    invoke: z.ZodMiniUnion<readonly [z.ZodMiniObject<{
        run: z.ZodMiniString<string>;
        env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
        service: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict>, z.ZodMiniObject<{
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
    }, z.core.$strict>, z.ZodMiniObject<{
        tool: z.ZodMiniString<string>;
        args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
        connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict>, z.ZodMiniObject<{
        sequence: z.ZodMiniArray<z.ZodMiniObject<{
            invoke: z.ZodMiniUnion<readonly [z.ZodMiniObject<{
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                service: z.ZodMiniOptional<z.ZodMiniString<string>>;
            }, z.core.$strict>, z.ZodMiniObject<{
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
            }, z.core.$strict>, z.ZodMiniObject<{
                tool: z.ZodMiniString<string>;
                args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
                connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
            }, z.core.$strict>]>;
            name: z.ZodMiniString<string>;
            expect: z.ZodMiniOptional<z.ZodMiniObject<{
                exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
                maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                count: z.ZodMiniOptional<z.ZodMiniInt>;
                within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            }, z.core.$strict>>;
            connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
            timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            secret: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        }, z.core.$strict>>;
    }, z.core.$strict>]>;
    evidence: z.ZodMiniOptional<z.ZodMiniObject<{
        capture: z.ZodMiniOptional<z.ZodMiniEnum<{
            response: "response";
            stdout: "stdout";
            stderr: "stderr";
            both: "both";
        }>>;
        extract: z.ZodMiniOptional<z.ZodMiniString<string>>;
        saveTo: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict>>;
    needsStack: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    tags: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    skip: z.ZodMiniOptional<z.ZodMiniString<string>>;
    junit: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    artifacts: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    expect: z.ZodMiniOptional<z.ZodMiniObject<{
        exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
        contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
        returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        field: z.ZodMiniOptional<z.ZodMiniString<string>>;
        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
        json: z.ZodMiniOptional<z.ZodMiniUnknown>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
        maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        count: z.ZodMiniOptional<z.ZodMiniInt>;
        within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    }, z.core.$strict>>;
    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    secret: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict>;
export declare const stepSchema: z.ZodMiniObject<{
    label: z.ZodMiniOptional<z.ZodMiniString<string>>;
    optional: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    run: z.ZodMiniString<string>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
    service: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict>;
export declare const probeSchema: z.ZodMiniObject<{
    probe: z.ZodMiniString<string>;
    args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    expect: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict>;
export type CommandInvoke = z.infer<typeof commandSchema>;
export type HttpInvoke = z.infer<typeof httpSchema>;
export type ToolInvoke = z.infer<typeof toolSchema>;
export type CallInvoke = CommandInvoke | HttpInvoke | ToolInvoke;
export type Expectation = z.infer<typeof expectSchema>;
export type NamedCall = z.infer<typeof namedCallSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Probe = z.infer<typeof probeSchema>;
export {};
