import { relative } from "node:path";

/** What is at a host path that a model names. */
export interface HostPath {
  /** With symbolic links resolved, as far as the path exists. */
  real: string;
  kind: "file" | "folder" | "socket" | "device" | "missing";
  /** A container engine's socket that is this path or lies anywhere below it. */
  engineSocket?: string;
  /** Some other socket that is this path or lies near its top. */
  socket?: string;
}

const SYSTEM_FOLDERS = /^(\/private)?\/(etc|usr|usr\/local|usr\/share|var|var\/lib|var\/log|var\/run|run)?$/;
const SYSTEM_TREES =
  /^\/(proc|sys|boot|dev(?!\/shm(\/|$))|(usr\/)?(s?bin|lib(32|64)?)|usr\/src|var\/lib\/(docker|containerd|kubelet))(\/|$)/;
const HARMLESS_DEVICES = /^\/dev\/(null|zero|full|u?random|fuse|kvm|net\/tun|dri(\/.*)?|nvidia.*)$/;

/** Whether `path` is `folder` or lies below it. Both are absolute and normal. */
export function within(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? "/" : `${folder}/`);
}

/** A folder of the operating system, for which an empty stand-in would mean nothing. */
export function isSystemPath(path: string): boolean {
  return SYSTEM_FOLDERS.test(path) || SYSTEM_TREES.test(path);
}

/** A device that keeps no state between the programs that open it. */
export function isHarmlessDevice(path: string): boolean {
  return HARMLESS_DEVICES.test(path);
}

/** As a user would write it, and the same in every checkout. */
export function shortPath(path: string, workdir: string): string {
  if (path === workdir) return ".";
  return within(path, workdir) ? `./${relative(workdir, path)}` : path;
}
