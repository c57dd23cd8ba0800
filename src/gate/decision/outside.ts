import { kindOf, targetOf } from "../../actions/kinds/declarations.js";
import { placeholdersIn, portKey } from "../../manifest/placeholder.js";
import type { Action } from "../../manifest/schema/actions.js";
import type { Manifest } from "../../manifest/schema/manifest.js";
import { sketchTarget, targetVariable } from "../../manifest/target.js";

/**
 * Whether an action calls a server that the run did not start. Such a server is the same for the base and for the
 * change, and may well be running the change, so a base run learns nothing from it.
 */
export function callsOutside(action: Action, manifest: Manifest, env: NodeJS.ProcessEnv): boolean {
  const { targets = {}, connections = {} } = manifest;
  const isOutside = (address: string, declared = false): boolean => {
    const target = sketchTarget(address);
    if (target?.kind !== "named") return !placeholdersIn(address).some(({ kind }) => kind === "port");
    if (env[targetVariable(target.name)] || env[targetVariable(portKey(target.name, target.containerPort))])
      return true;
    return !declared && Object.hasOwn(targets, target.name) && isOutside(targets[target.name] ?? "", true);
  };
  const servers = Object.entries(connections).flatMap(([group, each]) => (group === "live" ? [] : Object.values(each)));
  const calls = "sequence" in action.invoke ? action.invoke.sequence.map(({ invoke }) => invoke) : [action.invoke];
  return calls.some((call) => {
    const target = targetOf(call);
    if (target !== undefined) return isOutside(target);
    return kindOf(call).usesConnections && servers.some((server) => "url" in server && isOutside(server.url));
  });
}
