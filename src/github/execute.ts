import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { JobCache } from "../context.js";
import { UsageError } from "../errors.js";
import { folderCorpus } from "../gate/pipeline/folder-corpus.js";
import { type GateOptions, judgeResults, runGate } from "../gate/pipeline/gate.js";
import { readResults, writeGated } from "../gate/pipeline/result-files.js";
import { runWithRetries } from "../gate/pipeline/run.js";
import { withShardTimes } from "../gate/pipeline/shard-times.js";
import { filesMatching } from "../host/glob.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { declaredSecrets } from "../manifest/secrets.js";
import { progressLines } from "../report/progress.js";
import type { RunResult } from "../result/schema.js";
import type { AttemptOptions } from "../run/options.js";
import { GitHubApi } from "./api.js";
import { artifactCorpus, CORPUS_REQUESTS } from "./artifacts/corpus.js";
import { downloadShards } from "./artifacts/shards.js";
import { findBase, gitCredentials, testsBranch } from "./checkout.js";
import { asPlainText, mask } from "./log.js";
import { scratchRecorder } from "./post.js";
import type { Step, Tested } from "./step.js";

/** A download for each job of the largest matrix, and the pages that list them. */
const SHARD_REQUESTS = 300;

export async function runTests(step: Step, loaded: LoadedManifest, cache: JobCache | undefined): Promise<Tested> {
  const { inputs, trigger, checkout, signal } = step;
  for (const { name } of declaredSecrets(loaded.manifest, inputs.profile ?? "default")) mask(process.env[name]);
  const gate = inputs.command === "gate" ? await gateOptions(step) : undefined;
  return asPlainText(async (print) => {
    const lineOf = progressLines({ color: true });
    const options: AttemptOptions = {
      profile: inputs.profile,
      params: inputs.params,
      runClass: inputs.runClass,
      shard: inputs.shard,
      commit: checkout.commit,
      branch: trigger.branch,
      signal,
      cache,
      fresh: inputs.fresh,
      ownFiles: inputs.corpus === undefined ? [] : [resolve(inputs.corpus)],
      onScratch: scratchRecorder(),
      onEvent(event) {
        const line = lineOf(event);
        if (line !== undefined) print(line);
      },
    };
    return gate
      ? runGate(loaded, await withShardTimes(loaded, { ...options, ...gate }))
      : runWithRetries(loaded, options);
  });
}

export async function judgeStored(step: Step): Promise<Tested> {
  const [results, gate] = await Promise.all([resultsToJudge(step), gateOptions(step)]);
  const { result, decision } = await judgeResults(results, { ...gate, cwd: process.cwd() });
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), "testenv-judged-"));
  writeGated(folder, { result, decision });
  return { result, decision, folder };
}

async function gateOptions({ inputs, trigger, checkout, access }: Step): Promise<GateOptions> {
  const api = new GitHubApi(access, CORPUS_REQUESTS);
  const wanted = { branch: trigger.baseBranch, variant: inputs.variant, runId: trigger.runId };
  return {
    corpus: inputs.corpus === undefined ? artifactCorpus(api, wanted, access) : folderCorpus(resolve(inputs.corpus)),
    base: await findBase(trigger, checkout, api),
    // Any branch may be the base of a pull request. A folder does not tell branches apart, so it takes only one.
    onBaseBranch: testsBranch(trigger, checkout) && (inputs.corpus === undefined || trigger.branch === wanted.branch),
    followsOtherWork: async () => (await import("./earlier-steps.js")).followsOtherWork(),
    gitEnv: gitCredentials(trigger, inputs.token),
  };
}

async function resultsToJudge({ inputs, trigger, access }: Step): Promise<RunResult[]> {
  if (inputs.results.join() === "shards") {
    return downloadShards(new GitHubApi(access, SHARD_REQUESTS), inputs, trigger);
  }
  const paths = inputs.results.map(async (given) => {
    const found = existsSync(given) ? [given] : (await filesMatching(process.cwd(), [given])).map(({ path }) => path);
    if (found.length === 0) throw new UsageError(`the input results has ${given}, which matches no file`);
    return found;
  });
  return readResults((await Promise.all(paths)).flat());
}
