import { takeRefusals } from "../platforms/guard.js";
import { counted } from "../result/counted.js";
import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
import { fail, listed, pass, skip } from "./finding.js";

export async function hostCommandsIsolated({ context }: Pick<CheckContext, "context">): Promise<Finding> {
  const refusals = takeRefusals(context);
  if (refusals.length > 0) return fail(listed(refusals, "\n"));
  const { guarded, unguarded } = context.guards.started;
  const watched = `${counted(unguarded, "command")} ran unguarded (isolate: false, or a query of the live stack)`;
  if (guarded === 0) return skip(unguarded === 0 ? "no command ran on the host" : watched);
  const lapses = await context.guards.lapses();
  if (lapses.length > 0) return skip(lapses.join("; "));
  const means = await context.guards.describe();
  const how = means.length > 0 ? means.join("; ") : "there was no port to redirect or deny, and no engine";
  return pass(`${counted(guarded, "command")} on the host: ${how}${unguarded > 0 ? `; ${watched}` : ""}`);
}
