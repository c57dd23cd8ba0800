import * as z from "zod/mini";
import { TEST_CLASSES } from "./vocabulary.js";
declare const judgedTestSchema: z.ZodMiniObject<{
    name: z.ZodMiniString<string>;
    class: z.ZodMiniEnum<{
        removed: "removed";
        regression: "regression";
        "new-failure": "new-failure";
        "new-flake": "new-flake";
        "not-run": "not-run";
        quarantined: "quarantined";
        flaky: "flaky";
        "known-failure": "known-failure";
        fixed: "fixed";
        new: "new";
        pass: "pass";
    }>;
    blocking: z.ZodMiniBoolean<boolean>;
    reason: z.ZodMiniString<string>;
    action: z.ZodMiniOptional<z.ZodMiniString<string>>;
    outcomes: z.ZodMiniOptional<z.ZodMiniString<string>>;
    definitionChanged: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strip>;
export declare const decisionSchema: z.ZodMiniObject<{
    decision: z.ZodMiniEnum<{
        error: "error";
        block: "block";
        pass: "pass";
    }>;
    baseline: z.ZodMiniNullable<z.ZodMiniObject<{
        commit: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
        slot: z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>>;
        endedAt: z.ZodMiniString<string>;
        from: z.ZodMiniEnum<{
            base: "base";
            ancestor: "ancestor";
            "base-run": "base-run";
        }>;
    }, z.core.$strip>>;
    tests: z.ZodMiniArray<z.ZodMiniObject<{
        name: z.ZodMiniString<string>;
        class: z.ZodMiniEnum<{
            removed: "removed";
            regression: "regression";
            "new-failure": "new-failure";
            "new-flake": "new-flake";
            "not-run": "not-run";
            quarantined: "quarantined";
            flaky: "flaky";
            "known-failure": "known-failure";
            fixed: "fixed";
            new: "new";
            pass: "pass";
        }>;
        blocking: z.ZodMiniBoolean<boolean>;
        reason: z.ZodMiniString<string>;
        action: z.ZodMiniOptional<z.ZodMiniString<string>>;
        outcomes: z.ZodMiniOptional<z.ZodMiniString<string>>;
        definitionChanged: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$strip>>;
    problems: z.ZodMiniArray<z.ZodMiniString<string>>;
    warnings: z.ZodMiniArray<z.ZodMiniString<string>>;
}, z.core.$strip>;
export type Decision = z.infer<typeof decisionSchema>;
export type JudgedTest = z.infer<typeof judgedTestSchema>;
export type TestClass = (typeof TEST_CLASSES)[number];
export {};
