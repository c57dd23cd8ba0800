import { shortCommit } from "../../gate/decision/lineage.js";
import type { Decision } from "../../result/decision.js";
import type { RunResult } from "../../result/schema.js";
import { headline } from "../headline.js";
import { duration } from "../style.js";
import { comparison, tally } from "../tally.js";
import { code } from "./text.js";

const ICONS = { pass: "✅", block: "❌", fail: "❌", error: "⚠️", skip: "⚠️" };

/** The decision, the tally, and what was tested against what. */
export function overview(
  result: RunResult,
  { decision, variant }: { decision?: Decision; variant?: string },
): string[] {
  const { repo, manifest, profile, shard, commit, totalDurationMs } = result;
  const facts = [
    code(repo, 80),
    manifest && manifest !== ".testenv/manifest.yaml" && code(manifest),
    profile && profile !== "default" && `profile ${code(profile, 80)}`,
    variant && code(variant),
    shard && `shard ${shard.index} of ${shard.total}`,
    commit && `commit ${code(shortCommit(commit))}`,
    decision && comparison(decision, code),
    duration(totalDurationMs),
  ];
  return [
    `## ${ICONS[decision?.decision ?? result.verdict]} ${headline(result, decision)}`,
    tally(result, decision)
      .map(({ text, blocking }) => (blocking ? `**${text}**` : text))
      .join(" · "),
    facts.filter(Boolean).join(" · "),
  ];
}
