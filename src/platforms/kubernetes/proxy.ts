import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { randomName } from "../../ownership/record.js";
import type { ContextName } from "./kubeconfig.js";

/** A socket's path has 103 bytes at most. */
const LONGEST_FOLDER = 70;
/** Opens a file only in order to refer to it. Node has no name for this flag. */
const O_PATH = 0o10000000;

/**
 * Runs kubectl until our end of the pipe closes, however this process ends. Only this user may enter the folder.
 * It is not in the run's scratch folder, of which commands and containers are told.
 */
const SUPERVISOR = `
folder=$1; shift
mkdir -m 700 "$folder" || exit
trap 'trap "" TERM HUP; kill -9 $proxy $owner 2>/dev/null; rm -rf "$folder"' EXIT
trap exit TERM HUP
exec 3<&0
{ read -r _ <&3; kill $$; } >/dev/null 2>&1 & owner=$!
"$@" & proxy=$!
wait $proxy; proxy=`;

export interface ApiProxy {
  socket: string;
  close(): Promise<void>;
}

/** kubectl, which knows the user's credentials and adds them to what it is sent. It makes no call of its own. */
export async function startProxy({ context, kubeconfig }: ContextName, env: NodeJS.ProcessEnv): Promise<ApiProxy> {
  const folder = join(
    Buffer.byteLength(tmpdir()) > LONGEST_FOLDER ? "/tmp" : tmpdir(),
    `testenv.api-${randomName(10)}`,
  );
  const socket = join(folder, "socket");
  const flags = [`--context=${context}`, `--unix-socket=${socket}`, "--reject-paths=^$", "--append-server-path"];
  // In a session of its own, since teardown needs it after Ctrl-C.
  const child = spawn("/bin/sh", ["-c", SUPERVISOR, "testenv-proxy", folder, "kubectl", "proxy", ...flags], {
    cwd: "/",
    env: { ...env, KUBECONFIG: kubeconfig },
    detached: true,
  });
  const gone = once(child, "exit").catch(() => {});
  let complaint = "";
  child.stdin.on("error", () => {});
  child.stderr.on("data", (chunk) => {
    complaint = (complaint + chunk).slice(-2000);
  });
  const serves = new Promise<boolean>((resolve) => {
    createInterface(child.stdout).on("line", (line) => line.includes(socket) && resolve(true));
    child.once("close", () => resolve(false)).once("error", () => resolve(false));
  });
  if (!(await serves)) throw new Error(complaint.trim() || "kubectl proxy did not start");
  for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
  child.unref();
  const handle = process.platform === "linux" ? openSync(socket, O_PATH) : undefined;
  // From here on it has no name, so nothing finds it by looking through the temp folder.
  if (handle !== undefined) rmSync(folder, { recursive: true });
  return {
    socket: handle === undefined ? socket : `/proc/self/fd/${handle}`,
    async close(): Promise<void> {
      child.ref();
      child.stdin.end();
      await gone;
      if (handle !== undefined) closeSync(handle);
    },
  };
}
