import type { RunContext } from "../context.js";
import { Failure } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { reachablePlatform } from "../platforms/registry.js";
import type { Change, Plan, Refusal } from "../providers/provider.js";
import type { Forecast } from "../result/forecast.js";
import { fillPlaceholders } from "./claim.js";
import type { AttemptOptions } from "./options.js";
import { choosePaths } from "./paths.js";
import { Session } from "./session.js";

export interface ShownPlan {
  project: string;
  changes: Change[];
  refusals: Refusal[];
  /** How commands on the host would be guarded, a phrase for each guard. */
  hostCommands: string[];
  /** Under `launch.checkpoint`. */
  checkpoint?: Forecast;
  /** The isolated model, redacted. */
  compose: unknown;
  objects?: unknown[];
}

/** What a launch would do. Setup's steps do not run, so it works from the files in `{src}`. */
export function showPlan(loaded: LoadedManifest, options: AttemptOptions): Promise<ShownPlan> {
  return withPlan(loaded, options, async (plan, { place, redactor, guards }) => {
    const { project = place.project, changes = [], refusals = [], compose = null } = plan ?? {};
    return {
      project,
      changes: redactor.result(changes),
      refusals: redactor.result(refusals),
      hostCommands: await guards.describe(),
      checkpoint: loaded.manifest.phases.launch?.checkpoint ? redactor.result(await plan?.forecast?.()) : undefined,
      compose: redactor.value(compose),
      objects: redactor.value(plan?.objects),
    };
  });
}

/** Lends the plan, unredacted. There is none when the manifest launches nothing. */
export async function withPlan<T>(
  loaded: LoadedManifest,
  options: AttemptOptions,
  use: (plan: Plan | undefined, context: RunContext) => Promise<T>,
): Promise<T> {
  const session = await Session.open(loaded, choosePaths(loaded, options, { runsSetup: false }), options);
  const { context } = session;
  const { redactor } = context;
  try {
    await fillPlaceholders(context, await reachablePlatform(loaded, context.connections));
    const plan = await (await session.provider())?.plan(context);
    context.ledger.update((record) => Object.assign(record, { ownProjects: plan?.ownProjects ?? [] }));
    return await use(plan, context);
  } catch (error) {
    // Compose quotes the values that it objects to.
    if (error instanceof Error) error.message = redactor.text(error.message);
    throw error instanceof Failure ? new Failure(error.message, redactor.result(error.blame)) : error;
  } finally {
    await session.release();
    await session.close();
  }
}
