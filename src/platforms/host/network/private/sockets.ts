import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { createInterface } from "node:readline";

/** Resolves to a paused connection to a unix socket in the network's folder. */
export async function connectIn(folder: string, name: string): Promise<Socket> {
  const fd = openSync(folder, "r");
  try {
    const socket = connect(shortPath(fd, name)).pause();
    await once(socket, "connect");
    return socket.on("error", () => socket.destroy());
  } finally {
    closeSync(fd);
  }
}

/** Connections are handed over paused. */
export function listenIn(folder: string, name: string, accept: (socket: Socket) => void): Server {
  const server = createServer({ pauseOnConnect: true }, (socket) => accept(socket.on("error", () => socket.destroy())));
  return server.listen(shortPath(openSync(folder, "r"), name));
}

/** A socket's path may have 107 bytes, which a deep TMPDIR exceeds. */
function shortPath(folderFd: number, name: string): string {
  return `/proc/self/fd/${folderFd}/${name}`;
}

export function sendLine<Message>(socket: Socket, message: Message): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

export function onLines<Message>(socket: Socket, receive: (message: Message) => void): void {
  createInterface({ input: socket })
    .on("line", (line) => receive(JSON.parse(line)))
    .on("error", () => {});
}
