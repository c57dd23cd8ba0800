import type { Action } from "../manifest/schema/actions.js";
/** For each test runner, the action that reports its cases and can run some of them again. */
export declare const SUITES: {
    pytest: {
        name: string;
        invoke: {
            run: string;
            env?: Record<string, string> | undefined;
            cwd?: string | undefined;
            service?: string | undefined;
            isolate?: boolean | undefined;
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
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
        } | {
            ws: string;
            send?: unknown[] | undefined;
            headers?: Record<string, string> | undefined;
            protocols?: string | string[] | undefined;
            listen?: number | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                } | {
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
                } | {
                    ws: string;
                    send?: unknown[] | undefined;
                    headers?: Record<string, string> | undefined;
                    protocols?: string | string[] | undefined;
                    listen?: number | undefined;
                };
                name: string;
                expect?: {
                    fields?: Record<string, {
                        not?: {
                            matches?: string | undefined;
                            equals?: unknown;
                            count?: number | undefined;
                            lt?: unknown;
                            lte?: unknown;
                            gt?: unknown;
                            gte?: unknown;
                            includes?: unknown;
                            schema?: string | Record<string, unknown> | undefined;
                        } | undefined;
                        matches?: string | undefined;
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                    }> | undefined;
                    not?: {
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                        contains?: string | string[] | undefined;
                        matches?: string | undefined;
                        returns?: string | string[] | undefined;
                        json?: unknown;
                        field?: string | undefined;
                        exitCode?: number | undefined;
                        status?: string | number | (string | number)[] | undefined;
                        headers?: string[] | Record<string, string> | undefined;
                    } | undefined;
                    maxMs?: number | undefined;
                    within?: number | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    json?: unknown;
                    field?: string | undefined;
                    exitCode?: number | undefined;
                    error?: string | boolean | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    close?: number | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        each?: string | Record<string, unknown>[] | undefined;
        evidence?: {
            capture?: "response" | "stdout" | "stderr" | "both" | undefined;
            extract?: string | undefined;
            saveTo?: string | undefined;
        } | undefined;
        needsStack?: boolean | undefined;
        reset?: boolean | undefined;
        tags?: string[] | undefined;
        skip?: string | undefined;
        junit?: string | string[] | undefined;
        rerun?: string | undefined;
        split?: boolean | {
            files: string | string[];
        } | undefined;
        artifacts?: string | string[] | undefined;
        expect?: {
            fields?: Record<string, {
                not?: {
                    matches?: string | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                } | undefined;
                matches?: string | undefined;
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
            }> | undefined;
            not?: {
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
                contains?: string | string[] | undefined;
                matches?: string | undefined;
                returns?: string | string[] | undefined;
                json?: unknown;
                field?: string | undefined;
                exitCode?: number | undefined;
                status?: string | number | (string | number)[] | undefined;
                headers?: string[] | Record<string, string> | undefined;
            } | undefined;
            maxMs?: number | undefined;
            within?: number | undefined;
            equals?: unknown;
            count?: number | undefined;
            lt?: unknown;
            lte?: unknown;
            gt?: unknown;
            gte?: unknown;
            includes?: unknown;
            schema?: string | Record<string, unknown> | undefined;
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            json?: unknown;
            field?: string | undefined;
            exitCode?: number | undefined;
            error?: string | boolean | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            close?: number | undefined;
        } | undefined;
        connection?: string | undefined;
        timeout?: number | undefined;
        secret?: boolean | undefined;
    };
    vitest: {
        name: string;
        invoke: {
            run: string;
            env?: Record<string, string> | undefined;
            cwd?: string | undefined;
            service?: string | undefined;
            isolate?: boolean | undefined;
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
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
        } | {
            ws: string;
            send?: unknown[] | undefined;
            headers?: Record<string, string> | undefined;
            protocols?: string | string[] | undefined;
            listen?: number | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                } | {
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
                } | {
                    ws: string;
                    send?: unknown[] | undefined;
                    headers?: Record<string, string> | undefined;
                    protocols?: string | string[] | undefined;
                    listen?: number | undefined;
                };
                name: string;
                expect?: {
                    fields?: Record<string, {
                        not?: {
                            matches?: string | undefined;
                            equals?: unknown;
                            count?: number | undefined;
                            lt?: unknown;
                            lte?: unknown;
                            gt?: unknown;
                            gte?: unknown;
                            includes?: unknown;
                            schema?: string | Record<string, unknown> | undefined;
                        } | undefined;
                        matches?: string | undefined;
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                    }> | undefined;
                    not?: {
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                        contains?: string | string[] | undefined;
                        matches?: string | undefined;
                        returns?: string | string[] | undefined;
                        json?: unknown;
                        field?: string | undefined;
                        exitCode?: number | undefined;
                        status?: string | number | (string | number)[] | undefined;
                        headers?: string[] | Record<string, string> | undefined;
                    } | undefined;
                    maxMs?: number | undefined;
                    within?: number | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    json?: unknown;
                    field?: string | undefined;
                    exitCode?: number | undefined;
                    error?: string | boolean | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    close?: number | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        each?: string | Record<string, unknown>[] | undefined;
        evidence?: {
            capture?: "response" | "stdout" | "stderr" | "both" | undefined;
            extract?: string | undefined;
            saveTo?: string | undefined;
        } | undefined;
        needsStack?: boolean | undefined;
        reset?: boolean | undefined;
        tags?: string[] | undefined;
        skip?: string | undefined;
        junit?: string | string[] | undefined;
        rerun?: string | undefined;
        split?: boolean | {
            files: string | string[];
        } | undefined;
        artifacts?: string | string[] | undefined;
        expect?: {
            fields?: Record<string, {
                not?: {
                    matches?: string | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                } | undefined;
                matches?: string | undefined;
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
            }> | undefined;
            not?: {
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
                contains?: string | string[] | undefined;
                matches?: string | undefined;
                returns?: string | string[] | undefined;
                json?: unknown;
                field?: string | undefined;
                exitCode?: number | undefined;
                status?: string | number | (string | number)[] | undefined;
                headers?: string[] | Record<string, string> | undefined;
            } | undefined;
            maxMs?: number | undefined;
            within?: number | undefined;
            equals?: unknown;
            count?: number | undefined;
            lt?: unknown;
            lte?: unknown;
            gt?: unknown;
            gte?: unknown;
            includes?: unknown;
            schema?: string | Record<string, unknown> | undefined;
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            json?: unknown;
            field?: string | undefined;
            exitCode?: number | undefined;
            error?: string | boolean | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            close?: number | undefined;
        } | undefined;
        connection?: string | undefined;
        timeout?: number | undefined;
        secret?: boolean | undefined;
    };
    jest: {
        name: string;
        invoke: {
            run: string;
            env?: Record<string, string> | undefined;
            cwd?: string | undefined;
            service?: string | undefined;
            isolate?: boolean | undefined;
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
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
        } | {
            ws: string;
            send?: unknown[] | undefined;
            headers?: Record<string, string> | undefined;
            protocols?: string | string[] | undefined;
            listen?: number | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                } | {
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
                } | {
                    ws: string;
                    send?: unknown[] | undefined;
                    headers?: Record<string, string> | undefined;
                    protocols?: string | string[] | undefined;
                    listen?: number | undefined;
                };
                name: string;
                expect?: {
                    fields?: Record<string, {
                        not?: {
                            matches?: string | undefined;
                            equals?: unknown;
                            count?: number | undefined;
                            lt?: unknown;
                            lte?: unknown;
                            gt?: unknown;
                            gte?: unknown;
                            includes?: unknown;
                            schema?: string | Record<string, unknown> | undefined;
                        } | undefined;
                        matches?: string | undefined;
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                    }> | undefined;
                    not?: {
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                        contains?: string | string[] | undefined;
                        matches?: string | undefined;
                        returns?: string | string[] | undefined;
                        json?: unknown;
                        field?: string | undefined;
                        exitCode?: number | undefined;
                        status?: string | number | (string | number)[] | undefined;
                        headers?: string[] | Record<string, string> | undefined;
                    } | undefined;
                    maxMs?: number | undefined;
                    within?: number | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    json?: unknown;
                    field?: string | undefined;
                    exitCode?: number | undefined;
                    error?: string | boolean | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    close?: number | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        each?: string | Record<string, unknown>[] | undefined;
        evidence?: {
            capture?: "response" | "stdout" | "stderr" | "both" | undefined;
            extract?: string | undefined;
            saveTo?: string | undefined;
        } | undefined;
        needsStack?: boolean | undefined;
        reset?: boolean | undefined;
        tags?: string[] | undefined;
        skip?: string | undefined;
        junit?: string | string[] | undefined;
        rerun?: string | undefined;
        split?: boolean | {
            files: string | string[];
        } | undefined;
        artifacts?: string | string[] | undefined;
        expect?: {
            fields?: Record<string, {
                not?: {
                    matches?: string | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                } | undefined;
                matches?: string | undefined;
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
            }> | undefined;
            not?: {
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
                contains?: string | string[] | undefined;
                matches?: string | undefined;
                returns?: string | string[] | undefined;
                json?: unknown;
                field?: string | undefined;
                exitCode?: number | undefined;
                status?: string | number | (string | number)[] | undefined;
                headers?: string[] | Record<string, string> | undefined;
            } | undefined;
            maxMs?: number | undefined;
            within?: number | undefined;
            equals?: unknown;
            count?: number | undefined;
            lt?: unknown;
            lte?: unknown;
            gt?: unknown;
            gte?: unknown;
            includes?: unknown;
            schema?: string | Record<string, unknown> | undefined;
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            json?: unknown;
            field?: string | undefined;
            exitCode?: number | undefined;
            error?: string | boolean | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            close?: number | undefined;
        } | undefined;
        connection?: string | undefined;
        timeout?: number | undefined;
        secret?: boolean | undefined;
    };
    mocha: {
        name: string;
        invoke: {
            run: string;
            env?: Record<string, string> | undefined;
            cwd?: string | undefined;
            service?: string | undefined;
            isolate?: boolean | undefined;
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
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
        } | {
            ws: string;
            send?: unknown[] | undefined;
            headers?: Record<string, string> | undefined;
            protocols?: string | string[] | undefined;
            listen?: number | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                } | {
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
                } | {
                    ws: string;
                    send?: unknown[] | undefined;
                    headers?: Record<string, string> | undefined;
                    protocols?: string | string[] | undefined;
                    listen?: number | undefined;
                };
                name: string;
                expect?: {
                    fields?: Record<string, {
                        not?: {
                            matches?: string | undefined;
                            equals?: unknown;
                            count?: number | undefined;
                            lt?: unknown;
                            lte?: unknown;
                            gt?: unknown;
                            gte?: unknown;
                            includes?: unknown;
                            schema?: string | Record<string, unknown> | undefined;
                        } | undefined;
                        matches?: string | undefined;
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                    }> | undefined;
                    not?: {
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                        contains?: string | string[] | undefined;
                        matches?: string | undefined;
                        returns?: string | string[] | undefined;
                        json?: unknown;
                        field?: string | undefined;
                        exitCode?: number | undefined;
                        status?: string | number | (string | number)[] | undefined;
                        headers?: string[] | Record<string, string> | undefined;
                    } | undefined;
                    maxMs?: number | undefined;
                    within?: number | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    json?: unknown;
                    field?: string | undefined;
                    exitCode?: number | undefined;
                    error?: string | boolean | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    close?: number | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        each?: string | Record<string, unknown>[] | undefined;
        evidence?: {
            capture?: "response" | "stdout" | "stderr" | "both" | undefined;
            extract?: string | undefined;
            saveTo?: string | undefined;
        } | undefined;
        needsStack?: boolean | undefined;
        reset?: boolean | undefined;
        tags?: string[] | undefined;
        skip?: string | undefined;
        junit?: string | string[] | undefined;
        rerun?: string | undefined;
        split?: boolean | {
            files: string | string[];
        } | undefined;
        artifacts?: string | string[] | undefined;
        expect?: {
            fields?: Record<string, {
                not?: {
                    matches?: string | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                } | undefined;
                matches?: string | undefined;
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
            }> | undefined;
            not?: {
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
                contains?: string | string[] | undefined;
                matches?: string | undefined;
                returns?: string | string[] | undefined;
                json?: unknown;
                field?: string | undefined;
                exitCode?: number | undefined;
                status?: string | number | (string | number)[] | undefined;
                headers?: string[] | Record<string, string> | undefined;
            } | undefined;
            maxMs?: number | undefined;
            within?: number | undefined;
            equals?: unknown;
            count?: number | undefined;
            lt?: unknown;
            lte?: unknown;
            gt?: unknown;
            gte?: unknown;
            includes?: unknown;
            schema?: string | Record<string, unknown> | undefined;
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            json?: unknown;
            field?: string | undefined;
            exitCode?: number | undefined;
            error?: string | boolean | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            close?: number | undefined;
        } | undefined;
        connection?: string | undefined;
        timeout?: number | undefined;
        secret?: boolean | undefined;
    };
    "node:test": {
        name: string;
        invoke: {
            run: string;
            env?: Record<string, string> | undefined;
            cwd?: string | undefined;
            service?: string | undefined;
            isolate?: boolean | undefined;
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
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
        } | {
            ws: string;
            send?: unknown[] | undefined;
            headers?: Record<string, string> | undefined;
            protocols?: string | string[] | undefined;
            listen?: number | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                } | {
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
                } | {
                    ws: string;
                    send?: unknown[] | undefined;
                    headers?: Record<string, string> | undefined;
                    protocols?: string | string[] | undefined;
                    listen?: number | undefined;
                };
                name: string;
                expect?: {
                    fields?: Record<string, {
                        not?: {
                            matches?: string | undefined;
                            equals?: unknown;
                            count?: number | undefined;
                            lt?: unknown;
                            lte?: unknown;
                            gt?: unknown;
                            gte?: unknown;
                            includes?: unknown;
                            schema?: string | Record<string, unknown> | undefined;
                        } | undefined;
                        matches?: string | undefined;
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                    }> | undefined;
                    not?: {
                        equals?: unknown;
                        count?: number | undefined;
                        lt?: unknown;
                        lte?: unknown;
                        gt?: unknown;
                        gte?: unknown;
                        includes?: unknown;
                        schema?: string | Record<string, unknown> | undefined;
                        contains?: string | string[] | undefined;
                        matches?: string | undefined;
                        returns?: string | string[] | undefined;
                        json?: unknown;
                        field?: string | undefined;
                        exitCode?: number | undefined;
                        status?: string | number | (string | number)[] | undefined;
                        headers?: string[] | Record<string, string> | undefined;
                    } | undefined;
                    maxMs?: number | undefined;
                    within?: number | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    json?: unknown;
                    field?: string | undefined;
                    exitCode?: number | undefined;
                    error?: string | boolean | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    close?: number | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        each?: string | Record<string, unknown>[] | undefined;
        evidence?: {
            capture?: "response" | "stdout" | "stderr" | "both" | undefined;
            extract?: string | undefined;
            saveTo?: string | undefined;
        } | undefined;
        needsStack?: boolean | undefined;
        reset?: boolean | undefined;
        tags?: string[] | undefined;
        skip?: string | undefined;
        junit?: string | string[] | undefined;
        rerun?: string | undefined;
        split?: boolean | {
            files: string | string[];
        } | undefined;
        artifacts?: string | string[] | undefined;
        expect?: {
            fields?: Record<string, {
                not?: {
                    matches?: string | undefined;
                    equals?: unknown;
                    count?: number | undefined;
                    lt?: unknown;
                    lte?: unknown;
                    gt?: unknown;
                    gte?: unknown;
                    includes?: unknown;
                    schema?: string | Record<string, unknown> | undefined;
                } | undefined;
                matches?: string | undefined;
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
            }> | undefined;
            not?: {
                equals?: unknown;
                count?: number | undefined;
                lt?: unknown;
                lte?: unknown;
                gt?: unknown;
                gte?: unknown;
                includes?: unknown;
                schema?: string | Record<string, unknown> | undefined;
                contains?: string | string[] | undefined;
                matches?: string | undefined;
                returns?: string | string[] | undefined;
                json?: unknown;
                field?: string | undefined;
                exitCode?: number | undefined;
                status?: string | number | (string | number)[] | undefined;
                headers?: string[] | Record<string, string> | undefined;
            } | undefined;
            maxMs?: number | undefined;
            within?: number | undefined;
            equals?: unknown;
            count?: number | undefined;
            lt?: unknown;
            lte?: unknown;
            gt?: unknown;
            gte?: unknown;
            includes?: unknown;
            schema?: string | Record<string, unknown> | undefined;
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            json?: unknown;
            field?: string | undefined;
            exitCode?: number | undefined;
            error?: string | boolean | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            close?: number | undefined;
        } | undefined;
        connection?: string | undefined;
        timeout?: number | undefined;
        secret?: boolean | undefined;
    };
};
/** The actions for the test runners that a folder's own files name. */
export declare function suitesIn(folder: string): Action[];
