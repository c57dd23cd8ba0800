import { hazardOf } from "../binds/hazard.js";
import { BindModes, chosenMode } from "../binds/mode.js";
import { type Bind, bindsOf } from "../binds/mounts.js";
import { keepReading, makePrivate, makeVolume, refuseReading } from "../binds/stand-in.js";
import { isHarmlessDevice, isSystemPath, shortPath, within } from "../paths.js";
import type { Draft, Facts } from "../rule.js";

export function binds(draft: Draft, facts: Facts): void {
  const all = draft.services.flatMap(([name, service]) => bindsOf(name, service, draft.model, facts));
  for (const { name, mount, host } of all) {
    if (mount.read_only || chosenMode(host.real, facts) !== "readonly") continue;
    mount.read_only = true;
    draft.change("bind", name, `sees ${shortPath(host.real, facts.workdir)} read-only`);
  }
  const open = all.filter((bind) => {
    const hazard = hazardOf(bind, facts);
    if (hazard) draft.refuse(hazard);
    const own = facts.ownFolders.some((folder) => within(bind.host.real, folder));
    return !hazard && !own && !isHarmlessDevice(bind.source);
  });
  const written = open.filter(({ mount }) => !mount.read_only).map(({ host }) => host.real);
  const inRepo = (path: string): boolean => within(path, facts.repo.root);
  // A reader must see what the run's writers write; and the engine would make a missing folder on the host.
  const isPrivate = ({ host, mount }: Bind): boolean =>
    (host.kind === "missing" &&
      (!facts.engineElsewhere || inRepo(host.real)) &&
      !isSystemPath(host.real) &&
      !within(host.real, "/etc")) ||
    (mount.read_only && chosenMode(host.real, facts) === "empty") ||
    written.some((path) => within(host.real, path) && inRepo(path) === inRepo(host.real));
  const moved = open.filter((bind) => bind.mount.type === "bind" && isPrivate(bind));
  const isAlone = ({ host: { real } }: Bind): boolean =>
    moved.every(({ host }) => host.real === real || !(within(real, host.real) || within(host.real, real)));
  const modes = new BindModes(open, facts);
  const isEmptyFolder = (bind: Bind): boolean =>
    bind.host.kind !== "file" && !["code", "unknown"].includes(modes.of(bind).kind);
  for (const bind of moved) {
    if (facts.engineElsewhere && isEmptyFolder(bind) && isAlone(bind)) makeVolume(draft, bind, facts);
    else makePrivate(draft, bind, modes, facts);
  }
  for (const bind of open.filter((it) => !moved.includes(it))) {
    const exposed = modes.exposes(bind);
    if (exposed) refuseReading(draft, bind, exposed, facts);
    keepReading(draft, bind, moved, facts);
  }

  for (const path of facts.bindModes.keys()) {
    if (all.some(({ host }) => within(host.real, path) || within(path, host.real))) continue;
    draft.warn("bind", undefined, `binds names ${shortPath(path, facts.workdir)}, which no service mounts`);
  }
}
