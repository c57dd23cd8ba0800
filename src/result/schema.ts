import * as z from "zod/mini";
import { type PHASES, RESULT_VERSION, RUN_CLASSES } from "./vocabulary.js";

const verdict = z.enum(["pass", "fail", "skip", "error"]);
const status = z.pipe(
  z.enum(["pass", "fail", "skip", "error", "delegated"]),
  z.transform((stored): Status => (stored === "delegated" ? "skip" : stored)),
);
const note = z.optional(z.string());
const durationMs = z.number().check(z.nonnegative());
const source = z.optional(
  z.looseObject({ file: z.string(), line: z.optional(z.number()), column: z.optional(z.number()) }),
);

// Every object is loose, so that a result keeps the fields that this release does not know.
const assertionResultSchema = z.looseObject({ type: z.string(), status, detail: note, source });
const isolationCheckResultSchema = z.looseObject({ check: z.string(), status, detail: note });

const logExcerpt = z.looseObject({ service: z.string(), text: z.string() });
/** From the log of the service that a failure points to. */
const logTail = z.optional(logExcerpt);

const phaseResultSchema = z.looseObject({
  phase: z.string(),
  status,
  durationMs,
  startedAt: note,
  assertions: z._default(z.array(assertionResultSchema), () => []),
  isolationChecks: z._default(z.array(isolationCheckResultSchema), () => []),
  /** What stopped the phase. Failed actions and checks speak for themselves and leave this out. */
  error: note,
  help: note,
  output: note,
  /** Why the phase was skipped. */
  reason: note,
  source,
  logTail,
  /** The files that `teardown.artifacts` kept, relative to the run's folder. */
  artifacts: z.optional(z.array(z.string())),
});

/** How an attempt failed, for the gate to compare. */
const failure = z.optional(
  z.looseObject({
    /** What it said, without stack traces and the run's own folders, ports and times. */
    text: z.string(),
    /** `file:line` of each frame in the project's own code. */
    frames: z.optional(z.array(z.string())),
    /** A hash of what must be equal besides: the step, the unmet expectations, the exit code or status. */
    ending: note,
    /** `text` is all that a command printed. */
    isOutput: z.optional(z.boolean()),
    /** The command failed before it could test anything. */
    didNotRun: z.optional(z.boolean()),
  }),
);
/** What a command with cases complained of that none of its cases accounts for. */
const otherErrors = z.optional(z.array(z.string()));

const testFields = {
  name: z.string(),
  status,
  durationMs,
  expected: z.optional(z.unknown()),
  actual: z.optional(z.unknown()),
  reason: note,
  /**
   * Why a `skip` did not run: `declared` (skip: in the manifest, or a skipped case), `no-live-stack`,
   * or `stopped` (an earlier failure, or an interrupt).
   */
  skipped: note,
  evidenceRef: note,
  attempts: z.optional(
    z.array(
      z.looseObject({
        status,
        durationMs,
        reason: note,
        actual: z.optional(z.unknown()),
        evidenceRef: note,
        failure,
        otherErrors,
      }),
    ),
  ),
  definition: note,
  signature: note,
  failure,
  source,
};

const testResultSchema = z.looseObject({
  ...testFields,
  /** The file that declares the case, where the report tells. `source` may be where it failed instead. */
  file: note,
  /** The report's suite and host or project, where the name does not say them. */
  suite: note,
  project: note,
  /** The name less the `[...]` that tells it from its namesakes. */
  plainName: note,
  /** Its name where namesakes are only numbered, as in results of the first release. */
  formerName: note,
  /** No test, but the runner's way to report a `file` that did not load or a `hook` that failed. */
  invented: note,
  /** Its status in a part of the suite, where it ended otherwise than in the whole. That was no attempt. */
  inPart: note,
});

const actionResultSchema = z.looseObject({
  ...testFields,
  startedAt: note,
  /** The service that the last call went to. */
  service: note,
  logTail,
  /** From the logs of other services that were down, or logged an error while it ran. */
  otherLogs: z.optional(z.array(logExcerpt)),
  /** Kept files, relative to the run's folder. */
  artifacts: z.optional(z.array(z.string())),
  tests: z.optional(z.array(testResultSchema)),
  otherErrors,
  /** The runner gave up or was killed, so cases may be missing. */
  stoppedEarly: z.optional(z.boolean()),
  /** Only some of its cases were asked for, so the absence of another says nothing. */
  partial: z.optional(z.boolean()),
  /** Each shard runs a part of its cases. */
  split: z.optional(z.boolean()),
  /** Of one that is split by files: this shard's, and how many there are in all. */
  dealtFiles: z.optional(z.looseObject({ dealt: z.array(z.string()), total: z.int() })),
  /** Once they are merged, what it took in each. */
  shardMs: z.optional(z.array(durationMs)),
});

const eventSchema = z.looseObject({
  ts: z.string(),
  severity: z.string(),
  phase: z.nullish(z.string()),
  message: z.string(),
  action: z.nullish(z.string()),
  payload: z.optional(z.unknown()),
  type: note,
});

/** A test's last outcomes on the base branch. */
const historySchema = z.record(
  z.string(),
  z.looseObject({
    /** Oldest first, a letter a run: `p` passed, `f` failed, `k` flaky, `s` skipped. */
    outcomes: z.string(),
    typicalMs: z.optional(z.number()),
    /** Hashes of the last few messages that it failed with. */
    failures: z.optional(z.array(z.string())),
    /** While it fails: the run in which that began. */
    failingSince: z.optional(z.looseObject({ commit: z.nullish(z.string()), endedAt: z.string() })),
  }),
);

export const runResultSchema = z.looseObject({
  resultVersion: z.literal(RESULT_VERSION),
  verdict,
  runClass: z.optional(z.enum(RUN_CLASSES)),
  repo: z.string(),
  profile: z.nullish(z.string()),
  commit: z.nullish(z.string()),
  branch: z.nullish(z.string()),
  slot: z.nullish(z.string()),
  specVersion: z.nullish(z.string()),
  startedAt: z.string(),
  endedAt: z.string(),
  totalDurationMs: durationMs,
  phases: z.array(phaseResultSchema),
  actions: z._default(z.array(actionResultSchema), () => []),
  events: z.array(eventSchema),
  meta: z.optional(z.record(z.string(), z.unknown())),
  /** Relative to the repository's root. */
  manifest: note,
  /** `dealt` names the actions of all shards, when they were dealt by time. */
  shard: z.optional(z.looseObject({ index: z.int(), total: z.int(), dealt: z.optional(z.array(z.string())) })),
  /** There when only some actions were chosen. The others are not listed in `actions`. */
  selection: z.optional(
    z.looseObject({
      only: z.optional(z.array(z.string())),
      tags: z.optional(z.array(z.string())),
      noStack: z.optional(z.boolean()),
    }),
  ),
  params: z.optional(z.record(z.string(), z.string())),
  dirty: z.optional(z.boolean()),
  interrupted: z.optional(z.boolean()),
  /** The images that the stack ran, and whether the run built them. */
  images: z.optional(z.array(z.looseObject({ name: z.string(), built: z.boolean(), createdAt: note }))),
  /** Under `launch.checkpoint`, what the launch did about it. */
  checkpoint: z.optional(
    z.looseObject({
      /** `restored`, `saved` or `unused`. */
      status: z.string(),
      key: note,
      /** Why none was restored. */
      reason: note,
      /** Of one that was restored. */
      savedAt: note,
      /** The one-shots that did not run. */
      skipped: z.optional(z.array(z.string())),
      /** The services that no checkpoint can stand for, so that they run each time. */
      notCovered: z.optional(z.array(z.looseObject({ service: z.string(), reason: z.string() }))),
    }),
  ),
  history: z.optional(historySchema),
  /** The base commit's actions, when the gate had to run them on the spot. `complete`: all that the run covers. */
  baseRun: z.optional(
    z.looseObject({
      commit: z.string(),
      /** The base, when it did not get to its tests and `commit` is an ancestor of it. */
      standsFor: note,
      slot: z.nullish(z.string()),
      endedAt: z.string(),
      complete: z.optional(z.boolean()),
      /** CI did work before the gate started that may have built or deployed the change. */
      followsOtherWork: z.optional(z.boolean()),
      actions: z.array(actionResultSchema),
    }),
  ),
});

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
type Known<T> = T extends readonly (infer Item)[]
  ? Known<Item>[]
  : T extends object
    ? keyof Named<T> extends never
      ? { [Key in keyof T]: Known<T[Key]> }
      : { [Key in keyof Named<T>]: Known<Named<T>[Key]> }
    : T;
type Named<T> = { [Key in keyof T as string extends Key ? never : Key]: T[Key] };
