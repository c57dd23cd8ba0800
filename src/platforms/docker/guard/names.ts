import type { RunContext } from "../../../context.js";
import type { Renamed } from "../../../ownership/record.js";
import { unlessMissing } from "../engine/errors.js";
import type { Call } from "./call.js";
import type { Setting } from "./setting.js";

/** A script knows the stack's things by the compose files' names. Like `localhost:P`, those lead to the copy. */
export function inCopy({ ledger }: RunContext, kind: keyof Renamed, name: string): string {
  const names = ledger.record.renamed?.[kind] ?? {};
  return (Object.hasOwn(names, name) && names[name]) || name;
}

/** Only Compose can make the copy's network. Until it has, a script may make an external one under its own name. */
export async function networkMeant({ context, engine }: Setting, name: string): Promise<string> {
  const own = inCopy(context, "networks", name);
  return own !== name && (await unlessMissing(engine.networks.inspect(own))) ? own : name;
}

export async function renameInUrl(call: Call, setting: Setting): Promise<void> {
  const [, kind, name = "", rest] = /^\/(containers|networks|volumes)\/([^/]+)(.*)$/s.exec(call.path) ?? [];
  const wanted = call.query.get("name");
  if (kind === "containers" && wanted) call.query.set("name", inCopy(setting.context, kind, wanted));
  if (kind === undefined || (rest === "" && ["json", "create", "prune"].includes(name))) return;
  const own =
    kind === "networks" ? await networkMeant(setting, name) : inCopy(setting.context, kind as keyof Renamed, name);
  call.path = `/${kind}/${own}${rest}`;
}
