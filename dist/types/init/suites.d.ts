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
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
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
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                };
                name: string;
                expect?: {
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    field?: string | undefined;
                    equals?: unknown;
                    json?: unknown;
                    maxMs?: number | undefined;
                    count?: number | undefined;
                    within?: number | undefined;
                    exitCode?: number | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    error?: string | boolean | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        evidence?: {
            capture?: "stdout" | "stderr" | "response" | "both" | undefined;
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
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            field?: string | undefined;
            equals?: unknown;
            json?: unknown;
            maxMs?: number | undefined;
            count?: number | undefined;
            within?: number | undefined;
            exitCode?: number | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            error?: string | boolean | undefined;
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
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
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
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                };
                name: string;
                expect?: {
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    field?: string | undefined;
                    equals?: unknown;
                    json?: unknown;
                    maxMs?: number | undefined;
                    count?: number | undefined;
                    within?: number | undefined;
                    exitCode?: number | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    error?: string | boolean | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        evidence?: {
            capture?: "stdout" | "stderr" | "response" | "both" | undefined;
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
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            field?: string | undefined;
            equals?: unknown;
            json?: unknown;
            maxMs?: number | undefined;
            count?: number | undefined;
            within?: number | undefined;
            exitCode?: number | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            error?: string | boolean | undefined;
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
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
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
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                };
                name: string;
                expect?: {
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    field?: string | undefined;
                    equals?: unknown;
                    json?: unknown;
                    maxMs?: number | undefined;
                    count?: number | undefined;
                    within?: number | undefined;
                    exitCode?: number | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    error?: string | boolean | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        evidence?: {
            capture?: "stdout" | "stderr" | "response" | "both" | undefined;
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
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            field?: string | undefined;
            equals?: unknown;
            json?: unknown;
            maxMs?: number | undefined;
            count?: number | undefined;
            within?: number | undefined;
            exitCode?: number | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            error?: string | boolean | undefined;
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
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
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
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                };
                name: string;
                expect?: {
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    field?: string | undefined;
                    equals?: unknown;
                    json?: unknown;
                    maxMs?: number | undefined;
                    count?: number | undefined;
                    within?: number | undefined;
                    exitCode?: number | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    error?: string | boolean | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        evidence?: {
            capture?: "stdout" | "stderr" | "response" | "both" | undefined;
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
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            field?: string | undefined;
            equals?: unknown;
            json?: unknown;
            maxMs?: number | undefined;
            count?: number | undefined;
            within?: number | undefined;
            exitCode?: number | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            error?: string | boolean | undefined;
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
        } | {
            tool: string;
            args?: Record<string, unknown> | undefined;
            connection?: string | undefined;
        } | {
            sequence: {
                invoke: {
                    run: string;
                    env?: Record<string, string> | undefined;
                    cwd?: string | undefined;
                    service?: string | undefined;
                    isolate?: boolean | undefined;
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
                } | {
                    tool: string;
                    args?: Record<string, unknown> | undefined;
                    connection?: string | undefined;
                };
                name: string;
                expect?: {
                    contains?: string | string[] | undefined;
                    matches?: string | undefined;
                    returns?: string | string[] | undefined;
                    field?: string | undefined;
                    equals?: unknown;
                    json?: unknown;
                    maxMs?: number | undefined;
                    count?: number | undefined;
                    within?: number | undefined;
                    exitCode?: number | undefined;
                    status?: string | number | (string | number)[] | undefined;
                    headers?: Record<string, string> | undefined;
                    error?: string | boolean | undefined;
                } | undefined;
                connection?: string | undefined;
                timeout?: number | undefined;
                secret?: boolean | undefined;
            }[];
        };
        evidence?: {
            capture?: "stdout" | "stderr" | "response" | "both" | undefined;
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
            contains?: string | string[] | undefined;
            matches?: string | undefined;
            returns?: string | string[] | undefined;
            field?: string | undefined;
            equals?: unknown;
            json?: unknown;
            maxMs?: number | undefined;
            count?: number | undefined;
            within?: number | undefined;
            exitCode?: number | undefined;
            status?: string | number | (string | number)[] | undefined;
            headers?: Record<string, string> | undefined;
            error?: string | boolean | undefined;
        } | undefined;
        connection?: string | undefined;
        timeout?: number | undefined;
        secret?: boolean | undefined;
    };
};
/** The actions for the test runners that a folder's own files name. */
export declare function suitesIn(folder: string): Action[];
