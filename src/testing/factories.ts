import type { RunContext } from "../context.js";
import { manifestFromObject } from "../manifest/load.js";
import type { ProviderOptions } from "../manifest/loaded.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { ActionResult, RunResult } from "../result/schema.js";
import { worst } from "../result/status.js";
import { PHASES, RESULT_VERSION } from "../result/vocabulary.js";
import type { RunOptions } from "../run/options.js";
import { choosePaths } from "../run/paths.js";
import { Session } from "../run/session.js";
import { claim } from "../run/start.js";
import { createTempDir } from "./temp.js";

export type ManifestOverrides = Partial<Omit<Manifest, "phases">> & { phases?: Partial<Manifest["phases"]> };

/** A valid manifest with one passing action. A phase that is given replaces that phase only. */
export function createManifest({ phases, ...overrides }: ManifestOverrides = {}): Manifest {
  return {
    apiVersion: "testenv/v1",
    repo: "example",
    ...overrides,
    phases: { test: { actions: [createAction()] }, ...phases },
  };
}

export function createAction(overrides: Partial<Action> = {}): Action {
  return { name: "example", invoke: { run: "true" }, ...overrides };
}

export function createActionResult(overrides: Partial<ActionResult> = {}): ActionResult {
  return { name: "example", status: "pass", durationMs: 1, ...overrides };
}

/** A valid `regression` result. Unless they are given, its verdict and test phase follow from its actions. */
export function createRunResult(overrides: Partial<RunResult> = {}): RunResult {
  const { actions = [createActionResult()] } = overrides;
  const verdict = worst(actions.map(({ status }) => status));
  return {
    resultVersion: RESULT_VERSION,
    verdict,
    runClass: "regression",
    repo: "example",
    profile: "default",
    startedAt: "2000-01-01T00:00:00.000Z",
    endedAt: "2000-01-01T00:00:01.000Z",
    totalDurationMs: 1000,
    phases: PHASES.map((phase) => ({
      phase,
      status: phase === "test" ? verdict : "pass",
      durationMs: 1,
      assertions: [],
      isolationChecks: [],
    })),
    actions,
    events: [],
    ...overrides,
  };
}

export interface ContextOverrides
  extends Pick<RunOptions, "profile" | "params" | "slot" | "env" | "signal" | "onEvent">,
    ProviderOptions {
  manifest?: ManifestOverrides;
  /** Default: a new temp folder. */
  src?: string;
}

/** The context that a provider gets in a real run, on real folders. Disposing of it releases all that was made through it. */
export async function createProviderContext({
  manifest,
  src = createTempDir(),
  providers,
  ...options
}: ContextOverrides = {}): Promise<RunContext & AsyncDisposable> {
  const loaded = manifestFromObject(createManifest(manifest), src, { providers });
  const session = await Session.open(loaded, choosePaths(loaded, options, { runsSetup: false }), options);
  const dispose = (): Promise<void> => session.release().finally(() => session.close());
  await claim(session).catch(async (error: unknown) => {
    await dispose();
    throw error;
  });
  return Object.assign(session.context, { [Symbol.asyncDispose]: dispose });
}
