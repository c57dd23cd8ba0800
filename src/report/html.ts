import { shortCommit } from "../gate/decision/lineage.js";
import type { Decision } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
import { headline } from "./headline.js";
import { brokenSection } from "./html/broken.js";
import { egressSection, isolationSection, logsSection, warningsSection } from "./html/checks.js";
import { badge, type KeptFiles, page } from "./html/parts.js";
import { testsSection } from "./html/tests.js";
import { timelineSection } from "./html/timeline.js";
import { type Markup, markup } from "./markup.js";
import { duration } from "./style.js";
import { comparison, tally } from "./tally.js";

export interface PageOptions {
  decision?: Decision;
  /** What the run kept, by path from its folder. */
  files?: KeptFiles;
}

export function htmlReport(result: RunResult, { decision, files = new Map() }: PageOptions = {}): string {
  const body = markup`${header(result, decision)}
<main>
${brokenSection(result, decision, files)}
${warningsSection(result, decision)}
${timelineSection(result)}
${testsSection(result, decision, files)}
${isolationSection(result)}
${egressSection(result)}
${logsSection(result, files)}
</main>`;
  return page(`${result.repo}: ${headline(result, decision)}`, body);
}

function header(result: RunResult, decision: Decision | undefined): Markup {
  const { repo, profile, branch, commit, dirty, shard, slot, params = {} } = result;
  const facts = [
    profile && profile !== "default" && `profile ${profile}`,
    ...Object.entries(params).map(([name, value]) => `${name}=${value}`),
    branch,
    commit && `commit ${shortCommit(commit)}${dirty ? " with uncommitted changes" : ""}`,
    decision && comparison(decision),
    shard && `shard ${shard.index} of ${shard.total}`,
    slot && `slot ${slot}`,
    result.startedAt.replace(/^(.{10})T(.{5}).*Z$/, "$1 $2 UTC"),
    duration(result.totalDurationMs),
  ];
  return markup`<header class="${decision?.decision ?? result.verdict}">
<p class="repo">${repo}</p>
<h1>${headline(result, decision)}</h1>
<p class="tally">${tally(result, decision).map(({ kind, text }) => badge(kind, text))}</p>
<p class="quiet">${facts.filter(Boolean).join(" · ")}</p>
</header>`;
}
