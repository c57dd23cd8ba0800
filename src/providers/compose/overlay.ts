import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunContext } from "../../context.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { ROLE_LABEL } from "../../isolation/labels.js";
import type { PrivateBind } from "../../isolation/rule.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { ProcInspector } from "../../platforms/docker/containers/inside.js";
import { ENGINE_PROGRAMS, importBorrowed } from "../../platforms/docker/engine/borrowed.js";
import type { ContainerRequest } from "../../platforms/docker/engine/container-types.js";
import type { Engine } from "../../platforms/docker/engine/engine.js";
import { CLOCK_SLACK_MS, type Overlay, statsOf } from "./copies-note.js";
import { toolEnvironment } from "./copying.js";

/**
 * `redirect_dir` and `metacopy` make moving a folder or a file free. `volatile` spares the unmount a sync of the whole
 * disk.
 */
const OPTIONS = "redirect_dir=on,metacopy=on,index=off,volatile";
const MERGED = "/merged";
/** The kernel leaves folders there that only root could remove. Arguments: the user, then pairs of paths to move. */
const AS_ROOT = 'chown -R "$1" /work; chmod -R u+rwx /work; shift; while [ $# -gt 0 ]; do mv "$1" "$2"; shift 2; done';

/**
 * Completes a copy that lacks its large `parts`, or throws and leaves it as it was. The work begins while it is being
 * made, and `copied` resolves when it is.
 *
 * The copy becomes a folder in the upper layer of an overlay on the user's files, and the parts are moved into it there.
 * A container keeps that mounted. A link takes the copy's place, so the stack's binds are those of a plain copy.
 * It can be mounted at once, and refreshed when `listed` has resolved.
 */
export async function overlayParts(
  context: RunContext,
  bind: PrivateBind,
  parts: string[],
  copied: Promise<void>,
): Promise<{ overlay: Overlay; listed: Promise<void> }> {
  const engine = await engineOf(context);
  const name = `testenv-overlay-${randomBytes(6).toString("hex")}`;
  const folder = join(fs.realpathSync(context.place.scratch), name);
  const lower = parts.includes(bind.source) ? dirname(bind.source) : bind.source;
  const inLayer = join(name, "stand-in", basename(bind.source));
  const upper = join(folder, "upper", inLayer);
  for (const path of [dirname(upper), join(folder, "upper", name, "trash"), join(folder, "work")])
    fs.mkdirSync(path, { recursive: true });
  // Mount options cannot spell every path.
  fs.symlinkSync(lower, join(folder, "lower"));
  const fillUpper = async (): Promise<void> => {
    await copied;
    if (statsOf(bind.path)) fs.renameSync(bind.path, upper);
  };

  const listing = join(folder, "listing");
  const listed = list(context, parts, listing);
  const ended = listed.catch(() => {});
  let mounted: Mounted;
  try {
    mounted = await mount(context, engine, { name, folder, fillUpper });
    // This machine's `find` may be unable to.
    if (!statsOf(listing)?.size) await listed;
  } catch (error) {
    await Promise.all([engine.containers.remove(name), ended]);
    if (statsOf(upper)) fs.renameSync(upper, bind.path);
    throw error;
  }
  const { here, onEngine } = mounted;
  fs.symlinkSync(join(onEngine, inLayer), bind.path);
  const moves = parts.map((part) => [relative(lower, part), join(inLayer, relative(bind.source, part))]);
  const unmoved = moves.filter(([from = "", to = ""]) => !tryToMove(join(here, from), join(here, to)));
  if (unmoved.length > 0 || process.getuid?.() !== 0) {
    const paths = unmoved.flat().map((path) => join(MERGED, path));
    const argv = ["/bin/sh", "-ec", AS_ROOT, "sh", String(process.getuid?.()), ...paths];
    const { exitCode, output } = await engine.execs.capture(name, { argv, user: "0", signal: context.signal });
    if (exitCode !== 0) throw new IncompleteOverlayError(`cannot overlay ${bind.source}: ${output.trim()}`);
  }
  const [merged, trash] = [join(here, inLayer), join(here, name, "trash")];
  const overlay = { source: bind.source, path: bind.path, merged, upper, trash, parts, listing, replaced: [] };
  return { overlay, listed };
}

/** The overlay is mounted, so the copy cannot be had back. */
export class IncompleteOverlayError extends Error {}

/** The merged folder, for this process and for the engine. */
interface Mounted {
  here: string;
  onEngine: string;
}

interface Layers {
  name: string;
  folder: string;
  fillUpper(): Promise<void>;
}

async function mount(context: RunContext, engine: Engine, { name, folder, fillUpper }: Layers): Promise<Mounted> {
  const labels = { ...context.labels, [ROLE_LABEL]: "overlay" };
  const layers = ["lower", "upper", "work"].map((it) => `${it}dir=${join(folder, it).replace(/[\\,:]/g, "\\$&")}`);
  const DriverOpts = { type: "overlay", device: "overlay", o: [...layers, OPTIONS].join(",") };
  const volume = engine.volumes.create({ Name: name, Labels: labels, DriverOpts });
  await allSettledOrThrow([volume, importBorrowed(engine, name, labels)]);
  const request: ContainerRequest = {
    Image: name,
    // It waits on an input that never comes.
    Cmd: ["/bin/sh"],
    OpenStdin: true,
    // /proc shows a process's files to its own user.
    User: `${process.getuid?.()}:${process.getgid?.()}`,
    Labels: labels,
    NetworkDisabled: true,
    HostConfig: {
      NetworkMode: "none",
      Mounts: [
        ENGINE_PROGRAMS,
        { Type: "volume", Source: name, Target: MERGED, VolumeOptions: { NoCopy: true } },
        { Type: "bind", Source: join(folder, "work"), Target: "/work" },
      ],
      CapDrop: ["ALL"],
      CapAdd: ["CHOWN", "DAC_OVERRIDE", "FOWNER"],
      SecurityOpt: ["no-new-privileges", "label=disable"],
      LogConfig: { Type: "none" },
    },
  };
  const id = await engine.containers.create(request, { name });
  await fillUpper();
  await engine.containers.start(id, { signal: context.signal });
  const holder = await engine.containers.inspect(name);
  const here = `/proc/${holder.State.Pid}/root${MERGED}`;
  const isSeen = (): boolean => statsOf(join(here, name)) !== undefined;
  // Only root sees the files of the runtime's process, which may not have started the shell yet.
  const proc = new ProcInspector(engine);
  while (!isSeen() && proc.isNear(holder) && (await proc.look(holder, context.signal)) === undefined) await sleep(5);
  if (!isSeen()) throw new Error("this process cannot see the engine's mounts");
  return { here, onEngine: (await volume).Mountpoint };
}

/**
 * Notes what the parts hold at the start. The kernel goes on showing a removed file, but no longer lists it. The stack
 * may have seen one that went before `find` got there, so a folder that has changed meanwhile counts as replaced.
 */
async function list(context: RunContext, parts: string[], file: string): Promise<void> {
  const { programs, signal } = context;
  const env = toolEnvironment(context);
  const isChanged = ["-newerct", `@${(Date.now() - CLOCK_SLACK_MS) / 1000}`];
  const print = [
    ...["!", "-type", "d", "-fprintf", file, " %p\\0"],
    ...["-o", ...isChanged, "-fprintf", file, "-1 %p\\0"],
    ...["-o", "-fprintf", file, "%i %p\\0"],
  ];
  // It also fails for a folder that is closed to this user, to which a refresh is as blind.
  const { stderr } = await programs.capture({ file: "find", args: [...parts, ...print], env, signal });
  if (!statsOf(file)?.size) throw new Error(stderr.trim());
}

function tryToMove(from: string, to: string): boolean {
  try {
    fs.renameSync(from, to);
    return true;
  } catch {
    // It is another user's, or else gone meanwhile, which is no loss.
    return statsOf(from) === undefined;
  }
}
