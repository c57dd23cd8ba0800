import { createHash } from "node:crypto";
import { dirname, join, relative } from "node:path";
import { escaped } from "../model.js";
import { shortPath, within } from "../paths.js";
import type { Draft, Facts, PrivateBind } from "../rule.js";
import { type BindModes, chosenMode, type Treatment } from "./mode.js";
import type { Bind } from "./mounts.js";

export function makePrivate(draft: Draft, bind: Bind, modes: BindModes, facts: Facts): void {
  const { name, mount, host } = bind;
  const add = (source: string, mode: "copy" | "empty"): PrivateBind => {
    const known = draft.binds.find((it) => it.source === source);
    const standIn = known ?? { source, mode, path: join(facts.copies, source) };
    if (!known) draft.binds.push(standIn);
    return standIn;
  };
  const addEmpty = (path: string): void => {
    add(path, "empty");
    for (const wanted of modes.chosenWithin(path, "copy")) addCopy(wanted.path, wanted.isFolder);
    // As in a fresh checkout: programs count on folders such as storage/framework/views.
    const isCopied = (folder: string): boolean => chosenMode(folder, facts) === "copy" || modes.isMounted(folder);
    for (const folder of facts.repo.keptFolders(path)) if (!isCopied(folder)) add(folder, "empty");
  };
  const addCopy = (top: string, isFolder: boolean): void => {
    const standIn = add(top, "copy");
    const without: string[] = [];
    const told = new Set<string>();
    for (const { path, isFolder: isInnerFolder, contents } of isFolder ? modes.within(top) : []) {
      if (contents.kind === "hidden") add(path, "empty");
      else if (isInnerFolder) addEmpty(path);
      else without.push(path);
      // One line is enough for a folder of logs, or of a database's files.
      const topic = "why" in contents && !isInnerFolder ? dirname(path) + contents.why : path;
      const what = `its copy of ${shortPath(top, facts.workdir)} has ${isInnerFolder ? "an empty" : "no"}`;
      if (!told.has(topic)) explain(draft, name, what, path, contents, facts);
      told.add(topic);
    }
    if (without.length > 0) standIn.without = without;
  };
  mount.source = escaped(join(facts.copies, host.real));
  delete mount.bind?.propagation;

  const treatment = modes.of(bind);
  if (treatment.kind === "code") {
    draft.change("bind", name, `gets a private copy of ${shortPath(host.real, facts.workdir)}`);
    addCopy(host.real, host.kind === "folder");
  } else {
    explain(draft, name, "gets a private, empty stand-in for", host.real, treatment, facts);
    addEmpty(host.real);
  }
}

/** Says that the run does without a path, and why. If nothing tells whether it can, that is a refusal. */
function explain(draft: Draft, service: string, what: string, path: string, treatment: Treatment, facts: Facts): void {
  const shown = shortPath(path, facts.workdir);
  if (treatment.kind === "unknown") {
    const message = `can write to ${shown}, which git does not track, and nothing tells whether that is data or code`;
    askAbout(draft, service, shown, message, "`copy` in place of `empty` if the stack needs what is there");
  } else if ("why" in treatment) {
    const message = `${what} ${shown}, since ${treatment.why}. \`binds: { ${JSON.stringify(shown)}: copy }\` copies it`;
    draft[treatment.kind === "likely" ? "warn" : "change"]("bind", service, message);
  } else {
    draft.change("bind", service, `${what} ${shown}${treatment.kind === "hidden" ? ", which a mount hides" : ""}`);
  }
}

function askAbout(draft: Draft, service: string, bind: string, message: string, otherwise: string): void {
  if (draft.refusals.some((refusal) => refusal.bind === bind)) return;
  const help = `to start without it, write \`binds: { ${JSON.stringify(bind)}: empty }\` under launch.compose; ${otherwise}`;
  draft.refusals.push({ rule: "bind", service, message: `service "${service}" ${message}`, help, bind });
}

/** Real data that the stack only reads would still reach its logs and results. */
export function refuseReading(draft: Draft, { name, host }: Bind, why: string, facts: Facts): void {
  const shown = shortPath(host.real, facts.workdir);
  const message = `reads ${shown}, which is real data, since ${why}`;
  askAbout(draft, name, shown, message, "`readonly` in place of `empty` if the tests may read it");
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
