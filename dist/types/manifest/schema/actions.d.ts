import * as z from "zod/mini";
import { type DeclaredKind } from "../../actions/kinds/declarations.js";
export declare const callSchemas: (z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
    run: z.ZodMiniString<string>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
    service: z.ZodMiniOptional<z.ZodMiniString<string>>;
    isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict> | z.ZodMiniObject<{
    tool: z.ZodMiniString<string>;
    args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict> | z.ZodMiniObject<{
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
}, z.core.$strict> | z.ZodMiniObject<{
    ws: z.ZodMiniString<string>;
    send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
}, z.core.$strict>))[];
export declare const namedCallSchema: z.ZodMiniObject<{
    invoke: z.ZodMiniUnion<(z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
        run: z.ZodMiniString<string>;
        env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
        service: z.ZodMiniOptional<z.ZodMiniString<string>>;
        isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$strict> | z.ZodMiniObject<{
        tool: z.ZodMiniString<string>;
        args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
        connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict> | z.ZodMiniObject<{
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
    }, z.core.$strict> | z.ZodMiniObject<{
        ws: z.ZodMiniString<string>;
        send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    }, z.core.$strict>))[]>;
    name: z.ZodMiniString<string>;
    expect: z.ZodMiniOptional<z.ZodMiniObject<{
        fields: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
            not: z.ZodMiniOptional<z.ZodMiniObject<{
                matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                count: z.ZodMiniOptional<z.ZodMiniInt>;
                lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
            }, z.core.$strict>>;
            matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
            equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
            count: z.ZodMiniOptional<z.ZodMiniInt>;
            lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
            lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
            gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
            gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
            includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
            schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
        }, z.core.$strict>>>;
        not: z.ZodMiniOptional<z.ZodMiniObject<{
            equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
            count: z.ZodMiniOptional<z.ZodMiniInt>;
            lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
            lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
            gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
            gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
            includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
            schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
            contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
            matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
            returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
            json: z.ZodMiniOptional<z.ZodMiniUnknown>;
            field: z.ZodMiniOptional<z.ZodMiniString<string>>;
            exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
            status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
            headers: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        }, z.core.$strict>>;
        maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
        count: z.ZodMiniOptional<z.ZodMiniInt>;
        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
        contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
        returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        json: z.ZodMiniOptional<z.ZodMiniUnknown>;
        field: z.ZodMiniOptional<z.ZodMiniString<string>>;
        exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
        error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        close: z.ZodMiniOptional<z.ZodMiniInt>;
    }, z.core.$strict>>;
    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    secret: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict>;
export declare const actionSchema: z.ZodMiniObject<{
    name: z.ZodMiniString<string>;
    each: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>]>>;
    invoke: z.ZodMiniUnion<readonly [...(z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
        run: z.ZodMiniString<string>;
        env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
        service: z.ZodMiniOptional<z.ZodMiniString<string>>;
        isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$strict> | z.ZodMiniObject<{
        tool: z.ZodMiniString<string>;
        args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
        connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict> | z.ZodMiniObject<{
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
    }, z.core.$strict> | z.ZodMiniObject<{
        ws: z.ZodMiniString<string>;
        send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    }, z.core.$strict>))[], z.ZodMiniObject<{
        sequence: z.ZodMiniArray<z.ZodMiniObject<{
            invoke: z.ZodMiniUnion<(z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict> | z.ZodMiniObject<{
                tool: z.ZodMiniString<string>;
                args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
                connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
            }, z.core.$strict> | z.ZodMiniObject<{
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
            }, z.core.$strict> | z.ZodMiniObject<{
                ws: z.ZodMiniString<string>;
                send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
                headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            }, z.core.$strict>))[]>;
            name: z.ZodMiniString<string>;
            expect: z.ZodMiniOptional<z.ZodMiniObject<{
                fields: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
                    not: z.ZodMiniOptional<z.ZodMiniObject<{
                        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        count: z.ZodMiniOptional<z.ZodMiniInt>;
                        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                    }, z.core.$strict>>;
                    matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    count: z.ZodMiniOptional<z.ZodMiniInt>;
                    lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                }, z.core.$strict>>>;
                not: z.ZodMiniOptional<z.ZodMiniObject<{
                    equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    count: z.ZodMiniOptional<z.ZodMiniInt>;
                    lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                    contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                    status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                    headers: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                }, z.core.$strict>>;
                maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                count: z.ZodMiniOptional<z.ZodMiniInt>;
                lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
                status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                close: z.ZodMiniOptional<z.ZodMiniInt>;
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
    reset: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    tags: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    skip: z.ZodMiniOptional<z.ZodMiniString<string>>;
    junit: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    rerun: z.ZodMiniOptional<z.ZodMiniString<string>>;
    split: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniObject<{
        files: z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>;
    }, z.core.$strict>]>>;
    artifacts: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    expect: z.ZodMiniOptional<z.ZodMiniObject<{
        fields: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
            not: z.ZodMiniOptional<z.ZodMiniObject<{
                matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                count: z.ZodMiniOptional<z.ZodMiniInt>;
                lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
            }, z.core.$strict>>;
            matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
            equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
            count: z.ZodMiniOptional<z.ZodMiniInt>;
            lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
            lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
            gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
            gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
            includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
            schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
        }, z.core.$strict>>>;
        not: z.ZodMiniOptional<z.ZodMiniObject<{
            equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
            count: z.ZodMiniOptional<z.ZodMiniInt>;
            lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
            lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
            gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
            gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
            includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
            schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
            contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
            matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
            returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
            json: z.ZodMiniOptional<z.ZodMiniUnknown>;
            field: z.ZodMiniOptional<z.ZodMiniString<string>>;
            exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
            status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
            headers: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        }, z.core.$strict>>;
        maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
        count: z.ZodMiniOptional<z.ZodMiniInt>;
        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
        contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
        returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        json: z.ZodMiniOptional<z.ZodMiniUnknown>;
        field: z.ZodMiniOptional<z.ZodMiniString<string>>;
        exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
        error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        close: z.ZodMiniOptional<z.ZodMiniInt>;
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
    isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict>;
export declare const probeSchema: z.ZodMiniObject<{
    probe: z.ZodMiniString<string>;
    args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
    expect: z.ZodMiniOptional<z.ZodMiniString<string>>;
}, z.core.$strict>;
export type CallInvoke = z.infer<DeclaredKind["schema"]>;
export type { Expectation } from "./expect.js";
export type NamedCall = z.infer<typeof namedCallSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Probe = z.infer<typeof probeSchema>;
