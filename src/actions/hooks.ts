import { placeholdersIn } from "../manifest/placeholder.js";
import type { NamedCall, Step } from "../manifest/schema/actions.js";
import { sketchTarget } from "../manifest/target.js";
import { stringsIn } from "../manifest/walk.js";
import type { Caller } from "./caller.js";
import { hideTaken } from "./hide.js";
import type { Memory } from "./memory.js";
import { labelOf, runStep } from "./steps.js";

/** Runs `test.before` or `test.after`. The replies of named calls go into `shared`. */
export async function runHooks(caller: Caller, when: "before" | "after", shared: Memory): Promise<void> {
  const { loaded, redactor, journal } = caller.context;
  const { test, launch } = loaded.manifest.phases;
  // When no selected action needs the stack it is not launched, and a login to it is of no use to them.
  const withoutStack = launch !== undefined && !caller.reach.stack();
  for (const [index, hook] of (test[when] ?? []).entries()) {
    if (withoutStack && aimsAtStack(hook, shared)) {
      journal.emit("note", `step "${labelOf(hook)}" was left out: it needs the stack`);
      continue;
    }
    const { reply } = await runStep(caller, hook, ["phases", "test", when, index], shared);
    if (!reply || !("invoke" in hook)) continue;
    shared.remember(hook.name, reply);
    if (hook.secret) hideTaken(redactor, hook.name, shared.scope, loaded.manifest);
  }
}

function aimsAtStack(hook: Step | NamedCall, { scope }: Memory): boolean {
  const invoke = "invoke" in hook ? hook.invoke : hook;
  const texts = stringsIn(invoke).map(({ value }) => value);
  const placeholders = texts.flatMap((text) => placeholdersIn(text, scope.values));
  if (texts.some((text) => text.includes("TESTENV_PORT_"))) return true;
  if (placeholders.some((one) => one.kind === "port" || (one.kind === "value" && !scope.values.has(one.step))))
    return true;
  if ("run" in invoke) return invoke.service !== undefined;
  return "tool" in invoke || sketchTarget(invoke.http)?.kind === "named";
}
