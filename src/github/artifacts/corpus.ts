import { messageOf } from "../../errors.js";
import { unfitAsBaseline } from "../../gate/decision/baseline.js";
import { shortCommit } from "../../gate/decision/lineage.js";
import { type Corpus, inOrderAsOf } from "../../gate/pipeline/corpus.js";
import type { RunResult } from "../../result/schema.js";
import { type Access, explain, GitHubApi } from "../api.js";
import { type Artifact, downloadResult } from "./download.js";
import { baselineName } from "./names.js";
import { StoredBaselines } from "./stored.js";

/** However long the history is. */
export const CORPUS_REQUESTS = 15;

/** For a shard's times: four pages of the list, and a few results. */
const TIMES_REQUESTS = 10;

/** One to verify an artifact's run, and one to download it. */
const REQUESTS_PER_RESULT = 2;

interface Wanted {
  branch: string;
  variant: string;
  /** An earlier attempt of the present run is no history. */
  runId: number;
}

/** The results that this repository's own runs of a branch stored as artifacts. It never throws: it warns. */
export function artifactCorpus(api: GitHubApi, { branch, variant, runId }: Wanted, access: Access): Corpus {
  return {
    async asOf(lineage, timeMs) {
      // With requests of its own, so that the baseline is looked for as far as in any other job.
      const own = new GitHubApi(access, TIMES_REQUESTS);
      const stored = new StoredBaselines(own, baselineName(lineage, variant, branch), branch);
      const reading = new Reading(own, stored);
      const listed = (await stored.list()).artifacts.filter(
        ({ expired, workflow_run }) => !expired && workflow_run?.id !== runId,
      );
      await reading.firstFit(
        inOrderAsOf(listed, timeMs, ({ created_at }) => created_at ?? ""),
        0,
      );
      return reading.results.find((result) => !unfitAsBaseline(result));
    },
    async read({ lineage, base, ancestry: known = [] }) {
      const stored = new StoredBaselines(api, baselineName(lineage, variant, branch), branch);
      const reading = new Reading(api, stored);
      try {
        const [ancestry, listed] = await Promise.all([reading.ancestry(base, known), stored.list()]);
        const artifacts = listed.artifacts.filter(({ workflow_run: run }) => run?.id !== runId);
        const nearest = ancestry.flatMap((commit) => artifacts.filter((artifact) => commitOf(artifact) === commit));
        if (base && !listed.complete && commitOf(nearest[0]) !== base) {
          nearest.unshift(...(await stored.atCommit(base, artifacts[0])));
        }
        await reading.firstFit(nearest, REQUESTS_PER_RESULT);
        // The newest result carries the history.
        await reading.firstFit(artifacts, 0);
        return { results: reading.results, ancestry, warnings: reading.warnings() };
      } catch (error) {
        const warning = `the stored results of ${branch} could not be read: ${explain(error, "actions: read")}`;
        return { results: reading.results, warnings: [warning, ...reading.warnings()] };
      }
    },
  };
}

class Reading {
  readonly results: RunResult[] = [];
  private readonly problems: string[] = [];
  private readonly fit = new Map<number, boolean>();

  constructor(
    private readonly api: GitHubApi,
    private readonly stored: StoredBaselines,
  ) {}

  /** The base and its ancestors, nearest first. A shallow checkout has `known` only a few. */
  async ancestry(base: string | undefined, known: string[]): Promise<string[]> {
    if (!base) return [];
    try {
      const { data } = await this.api.request("GET /repos/{owner}/{repo}/commits", { sha: base, per_page: 100 });
      return [...new Set([base, ...data.map(({ sha }) => sha)])];
    } catch (error) {
      this.problems.push(`the base's ancestors could not be listed: ${explain(error, "contents: read")}`);
      return [...new Set([base, ...known])];
    }
  }

  /** Reads these in turn until one can be a baseline, leaving `spare` requests for later. */
  async firstFit(artifacts: Artifact[], spare: number): Promise<void> {
    for (const artifact of artifacts) {
      if (!this.fit.has(artifact.id)) {
        if (this.api.requestsLeft < spare + REQUESTS_PER_RESULT) return;
        this.fit.set(artifact.id, await this.take(artifact));
      }
      if (this.fit.get(artifact.id)) return;
    }
  }

  /** After a quiet spell every stored result has expired, and a few warnings say that well enough. */
  warnings(): string[] {
    return this.problems.slice(0, 3);
  }

  private async take(listed: Artifact): Promise<boolean> {
    try {
      if (listed.expired) throw new Error("it has expired");
      const verified = await this.stored.verify(listed);
      if (!verified) return false;
      const result = await downloadResult(this.api, verified.artifact);
      if (result.commit !== verified.commit) throw new Error("it is not of the commit that its run was started for");
      this.results.push(result);
      return unfitAsBaseline(result) === undefined;
    } catch (error) {
      const commit = shortCommit(commitOf(listed) ?? "");
      this.problems.push(`the stored result of ${commit} (artifact ${listed.id}) was passed over: ${messageOf(error)}`);
      return false;
    }
  }
}

function commitOf(artifact: Artifact | undefined): string | undefined {
  return artifact?.workflow_run?.head_sha;
}
