import { unfitAsBaseline } from "../../gate/decision/baseline.js";
import { lineageOf } from "../../gate/decision/lineage.js";
import { writePage } from "../../gate/pipeline/page.js";
import { slug } from "../../manifest/slug.js";
import { testsBranch } from "../checkout.js";
import type { Step, Tested } from "../step.js";
import { baselineName } from "./names.js";
import { shardName } from "./shards.js";

/** Uploads the report with its evidence and, for whoever reads it later, the result by itself. */
export async function storeRun(step: Step, tested: Tested): Promise<{ artifactId?: number; warnings: string[] }> {
  const { repo, profile, shard } = tested.result;
  const parts = [repo, profile === "default" ? "" : profile, step.inputs.variant, shard && `shard ${shard.index}`];
  const name = `testenv-report-${slug(parts.filter(Boolean).join(" "), 80)}`;
  writePage(tested);
  const [artifactId, unstored] = await Promise.all([
    step.uploader.folder(name, tested.folder),
    storeResult(step, tested),
  ]);
  return { artifactId, warnings: [...step.uploader.warnings, ...unstored] };
}

/** Resolves to a warning when a result that should have become a baseline cannot. */
async function storeResult({ inputs, trigger, checkout, uploader }: Step, { result }: Tested): Promise<string[]> {
  if (inputs.shard) {
    await uploader.result(shardName(inputs, inputs.shard, trigger.attempt), result);
    return [];
  }
  const meant = testsBranch(trigger, checkout) && result.runClass === "regression" && inputs.corpus === undefined;
  if (!meant || trigger.branch === undefined) return [];
  const unfit = result.commit === checkout.commit ? unfitAsBaseline(result) : "is of another commit";
  if (unfit) return [`this result was not stored as a baseline: it ${unfit}`];
  // Tests that fail are stored like any other: that is how a pull request is excused for them.
  const name = baselineName(lineageOf(result), inputs.variant, trigger.branch);
  await uploader.result(name, { ...result, events: [], baseRun: undefined });
  return [];
}
