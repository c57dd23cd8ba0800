import { join } from "node:path";
import { messageOf } from "../errors.js";
import type { ActionResult, RunResult } from "../result/schema.js";
import { isFailure } from "../result/status.js";
import { RESULT_VERSION } from "../result/vocabulary.js";
import { writeResult } from "./folder.js";
import type { Provenance } from "./provenance.js";
import { describeSelection } from "./selection.js";
import type { Session } from "./session.js";

export interface FinishedRun {
  result: RunResult;
  /** Holds `result.json`, evidence and logs. */
  folder: string;
}

export interface Outcome {
  provenance: Provenance;
  /** Absent for `up` and `down`, which do not test. */
  actions?: ActionResult[];
  /** Why the phases that did not run did not. */
  unrun: string;
  /** In place of `result.json`, so that `down` does not overwrite what the tests found. */
  file?: string;
}

/** Closes the session, and writes and returns its RunResult. */
export async function finish(
  session: Session,
  { provenance, actions, unrun, file = "result.json" }: Outcome,
): Promise<FinishedRun> {
  const { context, options, startedAt } = session;
  const { place, journal, loaded, ledger } = context;
  await session.close();
  const phases = session.phases.list(unrun);
  const interrupted = options.signal?.aborted;
  // The first phase to go wrong is the cause; what follows may only be its consequence.
  const trouble = phases.find(({ status }) => isFailure(status))?.status;
  const tested = actions?.some(({ status }) => status !== "skip") ?? true;
  const verdict = interrupted ? "error" : (trouble ?? (tested ? "pass" : "skip"));
  journal.phase = undefined;
  journal.emit("run.end", `run ${verdict}`, { payload: { verdict } });

  const endedAt = new Date();
  const result = context.redactor.result<RunResult>({
    resultVersion: RESULT_VERSION,
    verdict,
    runClass: options.runClass ?? "adhoc",
    repo: place.repo,
    profile: place.profile,
    ...provenance,
    commit: options.commit ?? provenance.commit,
    branch: options.branch ?? provenance.branch,
    slot: place.slot,
    startedAt: startedAt.toISOString(),
    endedAt: endedAt.toISOString(),
    totalDurationMs: endedAt.getTime() - startedAt.getTime(),
    shard: options.shard,
    selection: describeSelection(options),
    params: Object.keys(place.params).length > 0 ? place.params : undefined,
    interrupted: interrupted || undefined,
    images: ledger.record.layout?.images,
    checkpoint: ledger.record.checkpoint,
    phases,
    actions: actions ?? [],
    events: journal.events,
    meta: loaded.manifest.meta,
  });
  try {
    writeResult(join(place.folder, file), result);
  } catch (error) {
    // The caller still gets the result, and may have somewhere else to put it.
    journal.warn(`the result could not be written to ${place.folder}: ${messageOf(error)}`);
    result.events = [...journal.events];
  }
  return { result, folder: place.folder };
}
