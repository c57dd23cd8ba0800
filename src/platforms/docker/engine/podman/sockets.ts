import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { findOnPath } from "../../../../host/paths.js";

const ROOTFUL = "/run/podman/podman.sock";

/** Podman's address: the one that is set, else a socket that is there, else where an installed Podman would have it. */
export function podmanHost(env: NodeJS.ProcessEnv): string | undefined {
  if (env.CONTAINER_HOST) return env.CONTAINER_HOST;
  const sockets = socketsOf(env);
  const socket = sockets.find((path) => existsSync(path)) ?? (findOnPath("podman", env) && sockets[0]);
  return socket && `unix://${socket}`;
}

/** The command that makes Podman answer at this address; undefined for an address that is not Podman's. */
export function startCommand(host: string): string | undefined {
  if (!/^unix:.*\/podman\/[^/]*\.sock$|\/podman\/machine\//.test(host)) return undefined;
  if (process.platform === "darwin") return "podman machine start";
  if (!existsSync("/run/systemd/system")) return `podman system service --time 0 ${host} &`;
  return `${host === `unix://${ROOTFUL}` ? "sudo systemctl" : "systemctl --user"} enable --now podman.socket`;
}

function socketsOf(env: NodeJS.ProcessEnv): string[] {
  if (process.platform === "darwin") {
    const machine = join(env.XDG_DATA_HOME || join(env.HOME || homedir(), ".local/share"), "containers/podman/machine");
    return [`${env.TMPDIR || tmpdir()}/podman/podman-machine-default-api.sock`, `${machine}/podman.sock`];
  }
  const uid = process.getuid?.();
  // Root's containers are not an ordinary user's, so each has one socket.
  return [uid === 0 ? ROOTFUL : `${env.XDG_RUNTIME_DIR || `/run/user/${uid}`}/podman/podman.sock`];
}
