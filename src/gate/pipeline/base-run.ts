import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { isShownAmong } from "../../actions/shown-name.js";
import { messageOf } from "../../errors.js";
import { ancestryOf, commitTimeMs } from "../../host/git-history.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { literalGlob } from "../../manifest/quoting.js";
import { declaredSecrets } from "../../manifest/secrets.js";
import { firstFew } from "../../result/excerpt.js";
import type { RunResult } from "../../result/schema.js";
import { runOnce } from "../../run/once.js";
import type { AttemptOptions } from "../../run/options.js";
import { mergeAttempt, type Rerun } from "../decision/attempts.js";
import { distrustBaseRun, hasSelection, isPartial } from "../decision/baseline.js";
import { shortCommit } from "../decision/lineage.js";
import { settle } from "../decision/phases.js";
import { problemsOf, reachedTests } from "../decision/problems.js";
import { outcomeOf } from "../decision/tests.js";
import { capped } from "../decision/warnings.js";
import { type BaseSetting, doubtAbout } from "./base-doubts.js";
import { suppliesForBase } from "./base-supplies.js";
import { Checkout } from "./checkout.js";
import { PythonGuard } from "./python-guard.js";
import { forgetResult, type RetrySetting } from "./retries.js";
import type { Workspace } from "./workspace.js";

export interface BaseRequest extends RetrySetting {
  workspace: Workspace;
  commit: string;
  stored: BaseSetting["stored"];
  trustsOutside: boolean;
}

interface Side extends BaseSetting {
  commit: string;
  copy: Checkout;
  options: AttemptOptions;
}

/** When the base does not get to its tests, the commits this far before it are tried. */
const STEPS_BACK = [1, 2, 4];

/** Runs the base commit on the spot, from a checkout of its own. Logs and evidence are kept under `base/`. */
export class BaseRunner {
  /** As much of its attempts as is evidence. */
  baseRun: RunResult["baseRun"];
  private side: Side | undefined;
  private result: RunResult | undefined;
  private readonly notes = new Set<string>();
  private readonly doubts = new Map<string, string>();
  private isUseless = false;

  constructor(private readonly request: BaseRequest) {}

  /** Whether another attempt of this action could be evidence. */
  canRun(action: string): boolean {
    return !this.isUseless && !this.doubts.has(action);
  }

  /** What it could not show, and why. `isBlocked` adds what it went without, which may be the reason. */
  warnings(isBlocked: boolean): string[] {
    const lacked = this.side?.supplies.withheld.map(({ path }) => path) ?? [];
    const mayExplain = isBlocked && this.doubts.size === 0 && this.result?.verdict !== "pass" && lacked.length > 0;
    const lack = `${this.title()} went without ${firstFew(lacked, 5)}, which git does not track and which may hold this change`;
    return [...capped([...this.doubts.values()]), ...this.notes, ...(mayExplain ? [lack] : [])];
  }

  /** One more attempt, of everything when there is no `rerun`. Never rejects: what cannot be run excuses nothing. */
  async run(rerun: Rerun | undefined): Promise<void> {
    try {
      if (this.side && this.result) {
        this.result = mergeAttempt(this.result, await this.attempt(this.side, rerun), rerun);
        await this.weigh(this.side, this.result, false);
      } else await this.start(rerun);
    } catch (error) {
      this.isUseless = true;
      this.notes.add(`the base commit ${shortCommit(this.request.commit)} could not be run: ${messageOf(error)}`);
    }
  }

  private async start(rerun: Rerun | undefined): Promise<void> {
    const { commit, stored, loaded, options } = this.request;
    const ancestry = stored ? [] : await ancestryOf({ cwd: loaded.src }, commit);
    for (const each of [commit, ...STEPS_BACK.flatMap((steps) => ancestry[steps] ?? [])]) {
      this.side = await this.prepare(each);
      this.result = await this.attempt(this.side, rerun);
      await this.weigh(this.side, this.result, rerun === undefined);
      // An `error` is the machine's, and would be the same for any commit.
      if (reachedTests(this.result) || this.result.verdict !== "fail" || options.signal?.aborted) return;
    }
  }

  private async prepare(commit: string): Promise<Side> {
    const { workspace, loaded, options, first, gitEnv, isReport, stored, trustsOutside } = this.request;
    const folder = join(await this.request.scratch(), `base-${shortCommit(commit)}`);
    mkdirSync(folder);
    const supplies = await suppliesForBase(workspace, commit, loaded);
    const copy = new Checkout({ workspace, commit, supplies, gitEnv }, folder, isReport);
    await copy.reset();
    const there = copy.relocate(loaded, options);
    const base = withSecretsOf(loaded, there.loaded);
    const paths = { root: workspace.root, checkout: copy.path };
    const python = new PythonGuard(`${folder}-python`, paths);
    const { profile, concurrency, fresh, signal, onScratch, onEvent, workdir, params = {}, env } = there.options;
    const declared = Object.entries(params).filter(([name]) => Object.hasOwn(base.manifest.params ?? {}, name));
    return {
      ...{
        ...paths,
        commit,
        copy,
        supplies,
        python,
        stored,
        trustsOutside,
        loaded: base,
        env: options.env ?? process.env,
      },
      options: {
        ...{ profile, concurrency, fresh, signal, onScratch, commit, workdir },
        runClass: "regression",
        env: python.env(env),
        params: Object.fromEntries(declared),
        only: isPartial(first.result) ? sameActions(first.result, loaded, base) : undefined,
        runsFolder: join(first.folder, "base"),
        origin: loaded.src,
        ownFiles: [...(options.ownFiles ?? []), first.folder],
        // Its actions would read as the candidate's own.
        onEvent: (event) => (event.type === "waiting" ? onEvent?.(event) : undefined),
      },
    };
  }

  private async attempt({ copy, loaded, options }: Side, rerun: Rerun | undefined): Promise<RunResult> {
    await copy.reset();
    const run = await runOnce(loaded, { ...options, retry: rerun?.actions, cases: rerun?.cases });
    forgetResult(run);
    // The test phase's hooks and assertions may need the tests that were left out.
    const { result } = run;
    return rerun ? settle({ ...result, phases: result.phases.filter(({ phase }) => phase !== "test") }) : result;
  }

  private async weigh(side: Side, result: RunResult, isWhole: boolean): Promise<void> {
    const { commit } = side;
    const committedAt = await commitTimeMs({ cwd: side.root }, commit);
    const distrust = distrustBaseRun(result, { commit, committedAt });
    const problems = problemsOf(result).map(({ message }) => `in ${this.title()}, ${message}`);
    for (const note of [...(distrust ? [`${this.title()} excuses nothing: ${distrust}`] : []), ...problems])
      this.notes.add(note);
    this.isUseless = distrust !== undefined || problems.length > 0;
    for (const action of distrust ? [] : result.actions) {
      const doubt = ["failed", "flaky"].includes(outcomeOf(action)) && (await doubtAbout(action, side));
      if (doubt) this.doubts.set(action.name, `${this.title()} does not excuse "${action.name}": ${doubt}`);
    }
    // What passed in a distrusted run still shows that a stored failure has been fixed since.
    const actions = result.actions.filter((action) =>
      distrust ? this.request.stored && outcomeOf(action) === "passed" : !this.doubts.has(action.name),
    );
    const complete = (isWhole || this.baseRun?.complete === true) && actions.length === result.actions.length;
    const standsFor = commit === this.request.commit ? undefined : this.request.commit;
    const { slot, endedAt } = result;
    this.baseRun = actions.length === 0 ? undefined : { commit, standsFor, slot, endedAt, complete, actions };
  }

  private title(): string {
    const commit = this.side?.commit ?? this.request.commit;
    return `the run of the ${commit === this.request.commit ? "base commit" : "base's ancestor"} ${shortCommit(commit)}`;
  }
}

/** The base runs in the candidate's environment, so a secret that the change declares must be redacted there too. */
function withSecretsOf(candidate: LoadedManifest, base: LoadedManifest): LoadedManifest {
  const { manifest } = base;
  const own = new Set(declaredSecrets(manifest, "").map(({ name }) => name));
  const added = declaredSecrets(candidate.manifest, "").filter(({ name }) => !own.has(name));
  const secrets = [...(manifest.requires?.secrets ?? []), ...added.map(({ name }) => ({ name, profiles: [] }))];
  return { ...base, manifest: { ...manifest, requires: { ...manifest.requires, secrets } } };
}

/** By name, because an action more or less deals the shards differently. The first shard takes the removed ones. */
function sameActions(candidate: RunResult, change: LoadedManifest, { manifest }: LoadedManifest): string[] {
  const isWanted = isShownAmong(candidate.actions.map(({ name }) => name));
  const kept = new Set(change.manifest.phases.test.actions.map(({ name }) => name));
  const takesRemoved = candidate.shard?.index === 1 && !hasSelection(candidate);
  const shared = manifest.phases.test.actions.filter(({ name }) => isWanted(name) || (takesRemoved && !kept.has(name)));
  if (shared.length === 0) throw new Error("it has none of these actions");
  return shared.map(({ name }) => literalGlob(name));
}
