import type { Hazard } from "../draft.js";
import { isHarmlessDevice, isSystemPath, shortPath, within } from "../paths.js";
import type { Facts } from "../rule.js";
import { chosenMode } from "./mode.js";
import type { Bind } from "./mounts.js";

/** Why no stand-in would do for this bind, if none would. */
export function hazardOf({ name, mount, source, host }: Bind, facts: Facts): Hazard | undefined {
  const chosen = chosenMode(host.real, facts);
  const entry = shortPath(source, facts.workdir);
  const hazard = (rule: string, message: string, mode?: string): Hazard => {
    const instead = mode && `write \`binds: { ${JSON.stringify(entry)}: ${mode} }\` under launch.compose`;
    return { rule, service: name, entry, message, instead };
  };
  const holding = (socket: string): string => (socket === host.real ? entry : `${entry}, which holds ${socket}`);
  if (chosen === "empty" || facts.ownFolders.some((folder) => within(host.real, folder))) return undefined;
  if (host.engineSocket) {
    return hazard(
      "engine-socket",
      `mounts ${holding(host.engineSocket)}: the engine's socket controls every container, read-only or not`,
    );
  }
  if (host.socket && (mount.read_only || host.kind === "socket")) {
    return hazard("socket", `mounts ${holding(host.socket)}: a socket leads to a program outside the run`, "empty");
  }
  if (mount.read_only || isHarmlessDevice(source)) return undefined;
  if (host.kind === "device") return hazard("device", `opens the host's device ${entry}`);
  const system = host.kind !== "file" && (isSystemPath(source) || isSystemPath(host.real));
  if (!system || chosen || within(host.real, facts.repo.root)) return undefined;
  return hazard("system-folder", `can write to the system folder ${entry}`, "readonly");
}
