import { Failure, messageOf, UsageError } from "../../errors.js";
import { resetObstacle } from "../../manifest/audit/reset.js";
import { suggest } from "../../manifest/nearest.js";
import { readyTimeoutMs } from "../../manifest/uses.js";
import { isFailure } from "../../result/status.js";
import type { PhaseRun } from "./task.js";

/** The last thing before any test. A stack that only may be reset later is no worse for a save that fails. */
export async function saveData({ session, context, result }: PhaseRun): Promise<void> {
  const { stack, options } = session;
  const { loaded, ledger, journal } = context;
  if (!(options.resets || options.mayReset) || !stack?.saveData || resetObstacle(loaded) !== undefined) return;
  if (result.assertions.some(({ status }) => isFailure(status))) return;
  const services = Object.keys(stack.layout.services);
  for (const [key, names = []] of Object.entries(loaded.manifest.phases.launch?.reset || {})) {
    const unknown = names.find((name) => !services.includes(name));
    if (unknown === undefined) continue;
    const message = `launch.reset.${key} names "${unknown}", which is no service of the stack${suggest(unknown, services)}`;
    throw new Failure(message, { at: ["phases", "launch", "reset", key] });
  }
  journal.emit("waiting", "saving the data, for a reset");
  try {
    await stack.saveData({ timeoutMs: readyTimeoutMs(loaded.manifest) });
    ledger.update((record) => Object.assign(record, { dataSaved: true }));
  } catch (error) {
    const why = context.redactor.text(`the data could not be saved for a reset: ${messageOf(error)}`);
    ledger.update((record) => Object.assign(record, { dataSaved: why }));
    // A `Failure` is a service that did not start again.
    if (options.resets || error instanceof Failure) throw new Error(why);
    if (!(error instanceof UsageError)) journal.warn(why);
  }
}
