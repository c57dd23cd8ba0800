import { commitTimeMs } from "../../host/git-history.js";
import { type LoadedManifest, messageOf } from "../../manifest/problem.js";
import type { Manifest } from "../../manifest/schema/manifest.js";
import type { RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { runOnce } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import { withScratch } from "../../run/scratch.js";
import { distrustBaseRun } from "../decision/baseline.js";
import type { BaseData } from "../decision/decide.js";
import { shortCommit } from "../decision/lineage.js";
import { callsOutside } from "../decision/outside.js";
import { problemsOf } from "../decision/problems.js";
import { gateRetries } from "../decision/retry.js";
import { capped } from "../decision/warnings.js";
import { type BaseRequest, checkOutBase } from "./base-checkout.js";
import { forgetResult, retryRun } from "./retries.js";

export interface BaseRunOutcome {
  /** As much of the run as is evidence. */
  baseRun?: RunResult["baseRun"];
  warnings: string[];
}

/** Runs the base commit on the spot, from a checkout of its own. Its logs and evidence are kept under `base/`. */
export async function runBase(
  loaded: LoadedManifest,
  options: AttemptOptions,
  { baseData, ...request }: BaseRequest & { baseData: BaseData },
): Promise<BaseRunOutcome> {
  const { commit } = request;
  try {
    return await withScratch(async (scratch) => {
      const base = await checkOutBase(loaded, options, request, scratch);
      const first = await runOnce(base.loaded, base.options);
      const run = await retryRun(base.loaded, base.options, first, gateRetries(baseData, { isBaseRun: true }));
      forgetResult(run);
      const committedAt = await commitTimeMs({ cwd: loaded.src }, commit);
      const outside = failedOutside(run.result, base.loaded.manifest, options.env ?? process.env);
      return weigh(run.result, { commit, committedAt, outside, hasAncestor: baseData.baseline !== undefined });
    });
  } catch (error) {
    return { warnings: [`the base commit ${shortCommit(commit)} could not be run: ${messageOf(error)}`] };
  }
}

function weigh(
  result: RunResult,
  base: { commit: string; committedAt: number; outside: Set<string>; hasAncestor: boolean },
): BaseRunOutcome {
  const { commit, outside } = base;
  const title = `the run of the base commit ${shortCommit(commit)}`;
  const distrust = distrustBaseRun(result, base);
  const doubts = distrust
    ? [`${title} excuses nothing: ${distrust}`]
    : [...outside].map(
        (name) =>
          `${title} does not excuse "${name}": it calls a server that the run did not start, which may be running this change`,
      );
  const warnings = [...capped(doubts), ...problemsOf(result).map(({ message }) => `in ${title}, ${message}`)];
  // What passed in a distrusted run still shows that an ancestor's failure has been fixed since.
  const actions = result.actions.filter(({ name, status }) =>
    distrust ? base.hasAncestor && status === "pass" : !outside.has(name),
  );
  if (actions.length === 0) return { warnings };
  const complete = actions.length === result.actions.length;
  return { baseRun: { commit, slot: result.slot, endedAt: result.endedAt, complete, actions }, warnings };
}

/** The actions that failed against a server which is no service of the run's stack. */
function failedOutside({ actions }: RunResult, manifest: Manifest, env: NodeJS.ProcessEnv): Set<string> {
  const failed = new Set(
    actions.filter(({ status, service }) => isFailure(status) && !service).map(({ name }) => name),
  );
  const outside = manifest.phases.test.actions.filter(
    (each) => failed.has(each.name) && callsOutside(each, manifest, env),
  );
  return new Set(outside.map(({ name }) => name));
}
