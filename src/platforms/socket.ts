import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, renameSync } from "node:fs";
import type { Server } from "node:net";
import { join } from "node:path";
import { shortcutTo } from "../ownership/record.js";

/** macOS's limit. Linux allows four more. */
const LONGEST_SOCKET_PATH = 103;

/** Listens on a socket in the run's scratch folder. Resolves to a path that is short enough to connect to. */
export async function listenIn(scratch: string, name: string, server: Server): Promise<string> {
  const draft = `${randomBytes(4).toString("hex")}.sock`;
  const folder = socketFolder(scratch, name);
  // Closing a server unlinks the name that it was bound to, and by then another process may serve ours.
  await once(server.listen(join(folder, draft)), "listening");
  // The folder keeps other users out. A container that is given the socket may run as any of them.
  chmodSync(join(scratch, draft), 0o666);
  renameSync(join(scratch, draft), join(scratch, name));
  return join(folder, name);
}

/** A path of the scratch folder under which a socket can have that name. */
export function socketFolder(scratch: string, name: string): string {
  return Buffer.byteLength(join(scratch, name)) > LONGEST_SOCKET_PATH ? shortcutTo(scratch) : scratch;
}
