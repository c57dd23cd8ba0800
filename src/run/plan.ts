import { Failure, type LoadedManifest } from "../manifest/problem.js";
import type { Change, Refusal } from "../stack/provider.js";
import { engineIfAny, fillPlaceholders } from "./claim.js";
import type { AttemptOptions } from "./options.js";
import { choosePlace } from "./place.js";
import { Session } from "./session.js";
import { releaseQuietly } from "./teardown.js";

export interface ShownPlan {
  project: string;
  changes: Change[];
  refusals: Refusal[];
  /** The isolated model, redacted. */
  compose: unknown;
}

/** What a launch would do. Setup's steps do not run, so it works from the files in `{src}`. */
export async function showPlan(loaded: LoadedManifest, options: AttemptOptions): Promise<ShownPlan> {
  const session = await Session.open(loaded, choosePlace(loaded, options, { runsSetup: false }), options);
  const { context } = session;
  const { redactor } = context;
  try {
    await fillPlaceholders(context, await engineIfAny(context));
    const plan = await (await session.provider())?.plan(context);
    const { project = context.place.project, changes = [], refusals = [], compose = null } = plan ?? {};
    return {
      project,
      changes: redactor.result(changes),
      refusals: redactor.result(refusals),
      compose: redactor.value(compose),
    };
  } catch (error) {
    // Compose quotes the values that it objects to.
    if (error instanceof Error) error.message = redactor.text(error.message);
    throw error instanceof Failure ? new Failure(error.message, redactor.result(error.blame)) : error;
  } finally {
    await releaseQuietly(session);
    await session.close();
  }
}
