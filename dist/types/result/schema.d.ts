import * as z from "zod/mini";
import { type PHASES, RUN_CLASSES } from "./vocabulary.js";
declare const verdict: z.ZodMiniEnum<{
    error: "error";
    skip: "skip";
    pass: "pass";
    fail: "fail";
}>;
declare const testResultSchema: z.ZodMiniObject<{
    file: z.ZodMiniOptional<z.ZodMiniString<string>>;
    suite: z.ZodMiniOptional<z.ZodMiniString<string>>;
    project: z.ZodMiniOptional<z.ZodMiniString<string>>;
    plainName: z.ZodMiniOptional<z.ZodMiniString<string>>;
    formerName: z.ZodMiniOptional<z.ZodMiniString<string>>;
    invented: z.ZodMiniOptional<z.ZodMiniString<string>>;
    inPart: z.ZodMiniOptional<z.ZodMiniString<string>>;
    name: z.ZodMiniString<string>;
    status: z.ZodMiniPipe<z.ZodMiniEnum<{
        error: "error";
        skip: "skip";
        pass: "pass";
        fail: "fail";
        delegated: "delegated";
    }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
    durationMs: z.ZodMiniNumber<number>;
    expected: z.ZodMiniOptional<z.ZodMiniUnknown>;
    actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
    reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
    skipped: z.ZodMiniOptional<z.ZodMiniString<string>>;
    evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
    attempts: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
        status: z.ZodMiniPipe<z.ZodMiniEnum<{
            error: "error";
            skip: "skip";
            pass: "pass";
            fail: "fail";
            delegated: "delegated";
        }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
        durationMs: z.ZodMiniNumber<number>;
        reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
        actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
        evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
        failure: z.ZodMiniOptional<z.ZodMiniObject<{
            text: z.ZodMiniString<string>;
            frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
            isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        }, z.core.$loose>>;
        otherErrors: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    }, z.core.$loose>>>;
    definition: z.ZodMiniOptional<z.ZodMiniString<string>>;
    signature: z.ZodMiniOptional<z.ZodMiniString<string>>;
    failure: z.ZodMiniOptional<z.ZodMiniObject<{
        text: z.ZodMiniString<string>;
        frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
        isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$loose>>;
    source: z.ZodMiniOptional<z.ZodMiniObject<{
        file: z.ZodMiniString<string>;
        line: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        column: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    }, z.core.$loose>>;
}, z.core.$loose>;
export declare const runResultSchema: z.ZodMiniObject<{
    resultVersion: z.ZodMiniLiteral<"testenv/v1/result">;
    verdict: z.ZodMiniEnum<{
        error: "error";
        skip: "skip";
        pass: "pass";
        fail: "fail";
    }>;
    runClass: z.ZodMiniOptional<z.ZodMiniEnum<{
        red: "red";
        green: "green";
        regression: "regression";
        adhoc: "adhoc";
    }>>;
    repo: z.ZodMiniString<string>;
    profile: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
    commit: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
    branch: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
    slot: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
    specVersion: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
    startedAt: z.ZodMiniString<string>;
    endedAt: z.ZodMiniString<string>;
    totalDurationMs: z.ZodMiniNumber<number>;
    phases: z.ZodMiniArray<z.ZodMiniObject<{
        phase: z.ZodMiniString<string>;
        status: z.ZodMiniPipe<z.ZodMiniEnum<{
            error: "error";
            skip: "skip";
            pass: "pass";
            fail: "fail";
            delegated: "delegated";
        }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
        durationMs: z.ZodMiniNumber<number>;
        startedAt: z.ZodMiniOptional<z.ZodMiniString<string>>;
        assertions: z.ZodMiniDefault<z.ZodMiniArray<z.ZodMiniObject<{
            type: z.ZodMiniString<string>;
            status: z.ZodMiniPipe<z.ZodMiniEnum<{
                error: "error";
                skip: "skip";
                pass: "pass";
                fail: "fail";
                delegated: "delegated";
            }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
            detail: z.ZodMiniOptional<z.ZodMiniString<string>>;
            source: z.ZodMiniOptional<z.ZodMiniObject<{
                file: z.ZodMiniString<string>;
                line: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                column: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            }, z.core.$loose>>;
        }, z.core.$loose>>>;
        isolationChecks: z.ZodMiniDefault<z.ZodMiniArray<z.ZodMiniObject<{
            check: z.ZodMiniString<string>;
            status: z.ZodMiniPipe<z.ZodMiniEnum<{
                error: "error";
                skip: "skip";
                pass: "pass";
                fail: "fail";
                delegated: "delegated";
            }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
            detail: z.ZodMiniOptional<z.ZodMiniString<string>>;
        }, z.core.$loose>>>;
        error: z.ZodMiniOptional<z.ZodMiniString<string>>;
        help: z.ZodMiniOptional<z.ZodMiniString<string>>;
        output: z.ZodMiniOptional<z.ZodMiniString<string>>;
        reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
        source: z.ZodMiniOptional<z.ZodMiniObject<{
            file: z.ZodMiniString<string>;
            line: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            column: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        }, z.core.$loose>>;
        logTail: z.ZodMiniOptional<z.ZodMiniObject<{
            service: z.ZodMiniString<string>;
            text: z.ZodMiniString<string>;
        }, z.core.$loose>>;
        artifacts: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    }, z.core.$loose>>;
    actions: z.ZodMiniDefault<z.ZodMiniArray<z.ZodMiniObject<{
        startedAt: z.ZodMiniOptional<z.ZodMiniString<string>>;
        service: z.ZodMiniOptional<z.ZodMiniString<string>>;
        logTail: z.ZodMiniOptional<z.ZodMiniObject<{
            service: z.ZodMiniString<string>;
            text: z.ZodMiniString<string>;
        }, z.core.$loose>>;
        otherLogs: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
            service: z.ZodMiniString<string>;
            text: z.ZodMiniString<string>;
        }, z.core.$loose>>>;
        artifacts: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        tests: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
            file: z.ZodMiniOptional<z.ZodMiniString<string>>;
            suite: z.ZodMiniOptional<z.ZodMiniString<string>>;
            project: z.ZodMiniOptional<z.ZodMiniString<string>>;
            plainName: z.ZodMiniOptional<z.ZodMiniString<string>>;
            formerName: z.ZodMiniOptional<z.ZodMiniString<string>>;
            invented: z.ZodMiniOptional<z.ZodMiniString<string>>;
            inPart: z.ZodMiniOptional<z.ZodMiniString<string>>;
            name: z.ZodMiniString<string>;
            status: z.ZodMiniPipe<z.ZodMiniEnum<{
                error: "error";
                skip: "skip";
                pass: "pass";
                fail: "fail";
                delegated: "delegated";
            }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
            durationMs: z.ZodMiniNumber<number>;
            expected: z.ZodMiniOptional<z.ZodMiniUnknown>;
            actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
            reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
            skipped: z.ZodMiniOptional<z.ZodMiniString<string>>;
            evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
            attempts: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                status: z.ZodMiniPipe<z.ZodMiniEnum<{
                    error: "error";
                    skip: "skip";
                    pass: "pass";
                    fail: "fail";
                    delegated: "delegated";
                }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
                durationMs: z.ZodMiniNumber<number>;
                reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
                actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
                evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
                failure: z.ZodMiniOptional<z.ZodMiniObject<{
                    text: z.ZodMiniString<string>;
                    frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                    ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                }, z.core.$loose>>;
                otherErrors: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            }, z.core.$loose>>>;
            definition: z.ZodMiniOptional<z.ZodMiniString<string>>;
            signature: z.ZodMiniOptional<z.ZodMiniString<string>>;
            failure: z.ZodMiniOptional<z.ZodMiniObject<{
                text: z.ZodMiniString<string>;
                frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$loose>>;
            source: z.ZodMiniOptional<z.ZodMiniObject<{
                file: z.ZodMiniString<string>;
                line: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                column: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            }, z.core.$loose>>;
        }, z.core.$loose>>>;
        otherErrors: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        stoppedEarly: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        partial: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        split: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        dealtFiles: z.ZodMiniOptional<z.ZodMiniObject<{
            dealt: z.ZodMiniArray<z.ZodMiniString<string>>;
            total: z.ZodMiniInt;
        }, z.core.$loose>>;
        shardMs: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniNumber<number>>>;
        name: z.ZodMiniString<string>;
        status: z.ZodMiniPipe<z.ZodMiniEnum<{
            error: "error";
            skip: "skip";
            pass: "pass";
            fail: "fail";
            delegated: "delegated";
        }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
        durationMs: z.ZodMiniNumber<number>;
        expected: z.ZodMiniOptional<z.ZodMiniUnknown>;
        actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
        reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
        skipped: z.ZodMiniOptional<z.ZodMiniString<string>>;
        evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
        attempts: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
            status: z.ZodMiniPipe<z.ZodMiniEnum<{
                error: "error";
                skip: "skip";
                pass: "pass";
                fail: "fail";
                delegated: "delegated";
            }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
            durationMs: z.ZodMiniNumber<number>;
            reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
            actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
            evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
            failure: z.ZodMiniOptional<z.ZodMiniObject<{
                text: z.ZodMiniString<string>;
                frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$loose>>;
            otherErrors: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        }, z.core.$loose>>>;
        definition: z.ZodMiniOptional<z.ZodMiniString<string>>;
        signature: z.ZodMiniOptional<z.ZodMiniString<string>>;
        failure: z.ZodMiniOptional<z.ZodMiniObject<{
            text: z.ZodMiniString<string>;
            frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
            isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        }, z.core.$loose>>;
        source: z.ZodMiniOptional<z.ZodMiniObject<{
            file: z.ZodMiniString<string>;
            line: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            column: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        }, z.core.$loose>>;
    }, z.core.$loose>>>;
    events: z.ZodMiniArray<z.ZodMiniObject<{
        ts: z.ZodMiniString<string>;
        severity: z.ZodMiniString<string>;
        phase: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
        message: z.ZodMiniString<string>;
        action: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
        payload: z.ZodMiniOptional<z.ZodMiniUnknown>;
        type: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$loose>>;
    meta: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    manifest: z.ZodMiniOptional<z.ZodMiniString<string>>;
    shard: z.ZodMiniOptional<z.ZodMiniObject<{
        index: z.ZodMiniInt;
        total: z.ZodMiniInt;
        dealt: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    }, z.core.$loose>>;
    selection: z.ZodMiniOptional<z.ZodMiniObject<{
        only: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        tags: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        noStack: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$loose>>;
    params: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    dirty: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    interrupted: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    images: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
        name: z.ZodMiniString<string>;
        built: z.ZodMiniBoolean<boolean>;
        createdAt: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$loose>>>;
    checkpoint: z.ZodMiniOptional<z.ZodMiniObject<{
        status: z.ZodMiniString<string>;
        key: z.ZodMiniOptional<z.ZodMiniString<string>>;
        reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
        savedAt: z.ZodMiniOptional<z.ZodMiniString<string>>;
        skipped: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        notCovered: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
            service: z.ZodMiniString<string>;
            reason: z.ZodMiniString<string>;
        }, z.core.$loose>>>;
    }, z.core.$loose>>;
    history: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
        outcomes: z.ZodMiniString<string>;
        typicalMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        failures: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        failingSince: z.ZodMiniOptional<z.ZodMiniObject<{
            commit: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
            endedAt: z.ZodMiniString<string>;
        }, z.core.$loose>>;
    }, z.core.$loose>>>;
    baseRun: z.ZodMiniOptional<z.ZodMiniObject<{
        commit: z.ZodMiniString<string>;
        standsFor: z.ZodMiniOptional<z.ZodMiniString<string>>;
        slot: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
        endedAt: z.ZodMiniString<string>;
        complete: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        followsOtherWork: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        actions: z.ZodMiniArray<z.ZodMiniObject<{
            startedAt: z.ZodMiniOptional<z.ZodMiniString<string>>;
            service: z.ZodMiniOptional<z.ZodMiniString<string>>;
            logTail: z.ZodMiniOptional<z.ZodMiniObject<{
                service: z.ZodMiniString<string>;
                text: z.ZodMiniString<string>;
            }, z.core.$loose>>;
            otherLogs: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                service: z.ZodMiniString<string>;
                text: z.ZodMiniString<string>;
            }, z.core.$loose>>>;
            artifacts: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            tests: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                file: z.ZodMiniOptional<z.ZodMiniString<string>>;
                suite: z.ZodMiniOptional<z.ZodMiniString<string>>;
                project: z.ZodMiniOptional<z.ZodMiniString<string>>;
                plainName: z.ZodMiniOptional<z.ZodMiniString<string>>;
                formerName: z.ZodMiniOptional<z.ZodMiniString<string>>;
                invented: z.ZodMiniOptional<z.ZodMiniString<string>>;
                inPart: z.ZodMiniOptional<z.ZodMiniString<string>>;
                name: z.ZodMiniString<string>;
                status: z.ZodMiniPipe<z.ZodMiniEnum<{
                    error: "error";
                    skip: "skip";
                    pass: "pass";
                    fail: "fail";
                    delegated: "delegated";
                }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
                durationMs: z.ZodMiniNumber<number>;
                expected: z.ZodMiniOptional<z.ZodMiniUnknown>;
                actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
                reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
                skipped: z.ZodMiniOptional<z.ZodMiniString<string>>;
                evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
                attempts: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                    status: z.ZodMiniPipe<z.ZodMiniEnum<{
                        error: "error";
                        skip: "skip";
                        pass: "pass";
                        fail: "fail";
                        delegated: "delegated";
                    }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
                    durationMs: z.ZodMiniNumber<number>;
                    reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    failure: z.ZodMiniOptional<z.ZodMiniObject<{
                        text: z.ZodMiniString<string>;
                        frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                        ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                        didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    }, z.core.$loose>>;
                    otherErrors: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                }, z.core.$loose>>>;
                definition: z.ZodMiniOptional<z.ZodMiniString<string>>;
                signature: z.ZodMiniOptional<z.ZodMiniString<string>>;
                failure: z.ZodMiniOptional<z.ZodMiniObject<{
                    text: z.ZodMiniString<string>;
                    frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                    ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                }, z.core.$loose>>;
                source: z.ZodMiniOptional<z.ZodMiniObject<{
                    file: z.ZodMiniString<string>;
                    line: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                    column: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                }, z.core.$loose>>;
            }, z.core.$loose>>>;
            otherErrors: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            stoppedEarly: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            partial: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            split: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            dealtFiles: z.ZodMiniOptional<z.ZodMiniObject<{
                dealt: z.ZodMiniArray<z.ZodMiniString<string>>;
                total: z.ZodMiniInt;
            }, z.core.$loose>>;
            shardMs: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniNumber<number>>>;
            name: z.ZodMiniString<string>;
            status: z.ZodMiniPipe<z.ZodMiniEnum<{
                error: "error";
                skip: "skip";
                pass: "pass";
                fail: "fail";
                delegated: "delegated";
            }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
            durationMs: z.ZodMiniNumber<number>;
            expected: z.ZodMiniOptional<z.ZodMiniUnknown>;
            actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
            reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
            skipped: z.ZodMiniOptional<z.ZodMiniString<string>>;
            evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
            attempts: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                status: z.ZodMiniPipe<z.ZodMiniEnum<{
                    error: "error";
                    skip: "skip";
                    pass: "pass";
                    fail: "fail";
                    delegated: "delegated";
                }>, z.ZodMiniTransform<"error" | "skip" | "pass" | "fail", "error" | "skip" | "pass" | "fail" | "delegated">>;
                durationMs: z.ZodMiniNumber<number>;
                reason: z.ZodMiniOptional<z.ZodMiniString<string>>;
                actual: z.ZodMiniOptional<z.ZodMiniUnknown>;
                evidenceRef: z.ZodMiniOptional<z.ZodMiniString<string>>;
                failure: z.ZodMiniOptional<z.ZodMiniObject<{
                    text: z.ZodMiniString<string>;
                    frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                    ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                }, z.core.$loose>>;
                otherErrors: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            }, z.core.$loose>>>;
            definition: z.ZodMiniOptional<z.ZodMiniString<string>>;
            signature: z.ZodMiniOptional<z.ZodMiniString<string>>;
            failure: z.ZodMiniOptional<z.ZodMiniObject<{
                text: z.ZodMiniString<string>;
                frames: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                ending: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isOutput: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                didNotRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$loose>>;
            source: z.ZodMiniOptional<z.ZodMiniObject<{
                file: z.ZodMiniString<string>;
                line: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                column: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            }, z.core.$loose>>;
        }, z.core.$loose>>;
    }, z.core.$loose>>;
}, z.core.$loose>;
export type Status = z.infer<typeof verdict>;
export type PhaseName = (typeof PHASES)[number];
export type RunClass = (typeof RUN_CLASSES)[number];
export type RunResult = Known<z.infer<typeof runResultSchema>>;
export type PhaseResult = RunResult["phases"][number];
export type ActionResult = RunResult["actions"][number];
export type TestResult = Known<z.infer<typeof testResultSchema>>;
export type FailureDetail = NonNullable<TestResult["failure"]>;
export type AssertionResult = PhaseResult["assertions"][number];
export type IsolationCheckResult = PhaseResult["isolationChecks"][number];
export type RunEvent = RunResult["events"][number];
export type History = NonNullable<RunResult["history"]>;
export type CheckpointUse = NonNullable<RunResult["checkpoint"]>;
export type UsedImage = NonNullable<RunResult["images"]>[number];
/** What a check saw. `detail` says what it looked at, or why it could not or need not. */
export interface Finding {
    status: Status;
    detail: string;
}
/** Drops the index signatures of loose objects, so that a misspelt field does not compile. */
type Known<T> = T extends readonly (infer Item)[] ? Known<Item>[] : T extends object ? keyof Named<T> extends never ? {
    [Key in keyof T]: Known<T[Key]>;
} : {
    [Key in keyof Named<T>]: Known<Named<T>[Key]>;
} : T;
type Named<T> = {
    [Key in keyof T as string extends Key ? never : Key]: T[Key];
};
export {};
