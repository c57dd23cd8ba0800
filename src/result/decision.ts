import * as z from "zod/mini";
import { TEST_CLASSES } from "./vocabulary.js";

const judgedTestSchema = z.object({
  /** An action's name, or `ACTION > CASE` for a JUnit case. */
  name: z.string(),
  class: z.enum(TEST_CLASSES),
  blocking: z.boolean(),
  reason: z.string(),
  /** The action to select with --only to run this test. */
  action: z.optional(z.string()),
  /** The test's last outcomes on the base branch, as in a RunResult's `history`. */
  outcomes: z.optional(z.string()),
  definitionChanged: z.optional(z.boolean()),
});

export const decisionSchema = z.object({
  decision: z.enum(["pass", "block", "error"]),
  baseline: z.nullable(
    z.object({
      commit: z.nullish(z.string()),
      slot: z.nullish(z.string()),
      endedAt: z.string(),
      /** `base`: stored at the base commit. `ancestor`: stored at an earlier one. `base-run`: run on the spot. */
      from: z.enum(["base", "ancestor", "base-run"]),
    }),
  ),
  tests: z.array(judgedTestSchema),
  /** What blocks, or could not be told, apart from tests: steps, assertions, isolation checks, missing shards. */
  problems: z.array(z.string()),
  warnings: z.array(z.string()),
});

export type Decision = z.infer<typeof decisionSchema>;
export type JudgedTest = z.infer<typeof judgedTestSchema>;
export type TestClass = (typeof TEST_CLASSES)[number];
