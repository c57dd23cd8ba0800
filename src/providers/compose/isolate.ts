import type { RunContext } from "../../context.js";
import { confine } from "../../egress/index.js";
import { manifestPath } from "../../host/paths.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Change, Refusal } from "../../isolation/outcome.js";
import type { LeasedPublication } from "../../isolation/publications.js";
import { rewrite } from "../../isolation/rewrite.js";
import type { Draft, Facts } from "../../isolation/rule.js";
import { isCopied, readCopies } from "./copies-note.js";
import { findPublications, leasePorts } from "./leases.js";
import { AT_COMPOSE, type Resolved } from "./resolve.js";

/** What planning found out. The model can be isolated from it again, when more is known. */
export interface PlanInputs extends Resolved {
  facts: Omit<Facts, "ports">;
}

export interface Isolated {
  model: ComposeModel;
  changes: Change[];
  refusals: Refusal[];
  draft: Draft;
  ports: LeasedPublication[];
  /** An addressed port is known only once the images are here. */
  awaitsImages: boolean;
}

/** `pulled` is an earlier outcome whose images have been pulled and built since. */
export async function isolate(context: RunContext, inputs: PlanInputs, pulled?: Isolated): Promise<Isolated> {
  const { model, facts, dormant } = inputs;
  const starting = { ...model, services: { ...model.services } };
  for (const name of dormant) delete starting.services[name];
  const builds = Object.values(model.services).some(({ build }) => build);
  const images = (name: string): string | undefined =>
    pulled || !builds ? (pulled?.model ?? model).services[name]?.image : undefined;
  const { list, askImage, refusals } = await findPublications(context, starting, images);

  const leased = await leasePorts(context, model, list);
  const draft = rewrite(model, { ...facts, ports: leased });
  for (const name of askImage) draft.change("ports", name, "the first port that its image exposes is published");
  draft.warnOfIdleShares();
  await confine(context, draft);
  return {
    model: draft.model,
    changes: draft.changes,
    refusals: [...refusals, ...draft.refusals].map((refusal) => ({ at: AT_COMPOSE, ...refusal })),
    draft,
    ports: leased,
    awaitsImages: askImage.length > 0,
  };
}

/** For a stack whose images may be here already. */
export async function isolateFully(context: RunContext, inputs: PlanInputs): Promise<Isolated> {
  const first = await isolate(context, inputs);
  return first.awaitsImages ? isolate(context, inputs, first) : first;
}

/** What has appeared in a bind since it was copied is for the refresh to judge. */
export function newRefusals(context: RunContext, refusals: Refusal[], workdir: string): Refusal[] {
  const copies = readCopies(context);
  return refusals.filter(({ bind }) => !bind || !isCopied(copies, manifestPath(bind, workdir)));
}
