import { createHash } from "node:crypto";
import { join, relative } from "node:path";
import { escaped } from "../model.js";
import { shortPath, within } from "../paths.js";
import type { Draft, Facts } from "../rule.js";
import { modeOf, unwantedWithin } from "./mode.js";
import type { Bind } from "./mounts.js";

export function makePrivate(draft: Draft, { name, mount, host }: Bind, facts: Facts): void {
  const { mode, usedBy } = modeOf(host, facts);
  const add = (source: string, how: "copy" | "empty"): void => {
    if (!draft.binds.some((bind) => bind.source === source)) {
      draft.binds.push({ source, mode: how, path: join(facts.copies, source) });
    }
  };
  add(host.real, mode);
  mount.source = escaped(join(facts.copies, host.real));
  delete mount.bind?.propagation;

  const shown = shortPath(host.real, facts.workdir);
  const toCopy = (path: string): string => `\`binds: { ${JSON.stringify(path)}: copy }\` copies it`;
  if (mode === "copy" && host.kind !== "missing") draft.change("bind", name, `gets a private copy of ${shown}`);
  else if (usedBy === undefined) draft.change("bind", name, `gets a private, empty stand-in for ${shown}`);
  else
    draft.warn(
      "bind",
      name,
      `gets an empty stand-in for ${shown}: git does not track it and ${usedBy} uses it. ${toCopy(shown)}`,
    );
  for (const path of mode === "copy" ? unwantedWithin(host.real, facts) : []) {
    add(path, "empty");
    const inner = shortPath(path, facts.workdir);
    draft.change("bind", name, `its copy of ${shown} has an empty ${inner}; ${toCopy(inner)}`);
  }
}

/** On another machine, an empty folder of ours could be neither made nor removed. A volume can. */
export function makeVolume(draft: Draft, { name, mount, host }: Bind, facts: Facts): void {
  const key = `bind-${createHash("sha256").update(host.real).digest("hex").slice(0, 8)}`;
  draft.model.volumes = { ...draft.model.volumes, [key]: { name: `${draft.model.name}_${key}` } };
  Object.assign(mount, { type: "volume", source: key, bind: undefined, volume: { nocopy: true } });
  draft.change("bind", name, `gets a private, empty volume in place of ${shortPath(host.real, facts.workdir)}`);
}

/** A read-only bind stays on the host's own files, with the run's stand-ins laid over the parts that have one. */
export function keepReading(draft: Draft, { name, service, mount, host }: Bind, moved: Bind[], facts: Facts): void {
  if (mount.bind?.selinux === "Z") {
    mount.bind.selinux = "z";
    draft.change("bind", name, `the SELinux label Z on ${mount.target} becomes z: Z would lock the live stack out`);
  }
  if (mount.type !== "bind") return;
  for (const inner of moved) {
    if (
      inner.mount.type !== "bind" ||
      inner.mount.read_only ||
      inner.host.kind === "missing" ||
      !within(inner.host.real, host.real)
    )
      continue;
    const target = join(mount.target, escaped(relative(host.real, inner.host.real)));
    const covered = service.volumes?.some(
      (other) => other !== mount && within(target, other.target) && within(other.target, mount.target),
    );
    if (covered || !within(host.real, facts.repo.root) !== !within(inner.host.real, facts.repo.root)) continue;
    service.volumes?.push({ type: "bind", source: inner.mount.source, target, read_only: true });
  }
}
