import type { Answer, GitHubApi } from "../api.js";
import { BRANCH_EVENTS } from "../trigger.js";
import { type Artifact, newestFirst } from "./download.js";
import { isNamed } from "./names.js";

type WorkflowRun = Answer<"GET /repos/{owner}/{repo}/actions/runs/{run_id}">;

const PAGE_SIZE = 100;
const MAX_RUNS_SEARCHED = 2;

/** Finds the baselines of one name, and tells which of them this repository's own runs of the branch uploaded. */
export class StoredBaselines {
  private readonly runs = new Map<number, WorkflowRun>();

  constructor(
    private readonly api: GitHubApi,
    private readonly name: string,
    private readonly branch: string,
  ) {}

  /** Newest first, and not yet trusted. The API promises no order, so a long list is read at both ends. */
  async list(): Promise<{ artifacts: Artifact[]; complete: boolean }> {
    const page = async (page: number): Promise<Answer<"GET /repos/{owner}/{repo}/actions/artifacts">> => {
      const query = { name: this.name, per_page: PAGE_SIZE, page };
      return (await this.api.request("GET /repos/{owner}/{repo}/actions/artifacts", query)).data;
    };
    const first = await page(1);
    const last = Math.ceil(first.total_count / PAGE_SIZE);
    const others = [...new Set([2, 3, last])].filter((number) => number > 1 && number <= last);
    const pages = [first, ...(await Promise.all(others.map(page)))];
    const artifacts = pages
      .flatMap(({ artifacts }) => artifacts)
      .filter(
        ({ workflow_run: run }) => run?.head_branch === this.branch && run.head_repository_id === run.repository_id,
      );
    return { artifacts: artifacts.sort(newestFirst), complete: pages.length >= last };
  }

  /** For a commit that a long list left out. `like` is a baseline whose workflow is searched first. */
  async atCommit(commit: string, like: Artifact | undefined): Promise<Artifact[]> {
    const query = { head_sha: commit, branch: this.branch, per_page: PAGE_SIZE };
    const { data } = await this.api.request("GET /repos/{owner}/{repo}/actions/runs", query);
    const workflow = like && (await this.runOf(like)).workflow_id;
    const runs = data.workflow_runs
      .filter((run) => this.trusts(run))
      .sort((a, b) => Number(b.workflow_id === workflow) - Number(a.workflow_id === workflow));
    for (const run of runs.slice(0, MAX_RUNS_SEARCHED)) {
      this.runs.set(Number(run.id), run);
      const artifact = await this.latestOf(run);
      if (artifact) return [artifact];
    }
    return [];
  }

  /** The baseline that counts for this artifact's run, or nothing when that run is not to be trusted. */
  async verify(artifact: Artifact): Promise<{ artifact: Artifact; commit: string } | undefined> {
    const run = await this.runOf(artifact);
    if (!this.trusts(run)) return undefined;
    const latest = (run.run_attempt ?? 1) > 1 ? await this.latestOf(run) : undefined;
    return { artifact: latest ?? artifact, commit: run.head_sha };
  }

  /** Anyone who opens a pull request chooses its branch's name, and its artifacts' names and content. */
  private trusts(run: WorkflowRun): boolean {
    const own = run.head_repository?.id === run.repository.id;
    return own && BRANCH_EVENTS.includes(run.event) && run.head_branch === this.branch;
  }

  private async runOf(artifact: Artifact): Promise<WorkflowRun> {
    const id = artifact.workflow_run?.id ?? 0;
    const run =
      this.runs.get(id) ??
      (await this.api.request("GET /repos/{owner}/{repo}/actions/runs/{run_id}", { run_id: id })).data;
    this.runs.set(id, run);
    return run;
  }

  private async latestOf(run: WorkflowRun): Promise<Artifact | undefined> {
    const query = { run_id: Number(run.id), per_page: PAGE_SIZE };
    const { data } = await this.api.request("GET /repos/{owner}/{repo}/actions/runs/{run_id}/artifacts", query);
    return data.artifacts.filter((artifact) => isNamed(artifact, this.name)).sort(newestFirst)[0];
  }
}
