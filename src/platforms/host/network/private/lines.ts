// The programs of a private network talk in lines of JSON, over unix sockets in the network's folder.
import { once } from "node:events";
import { connect, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Resolves to a paused connection. */
export async function connectTo(folder: string, name: string): Promise<Socket> {
  const socket = connect(join(folder, name)).pause();
  await once(socket, "connect");
  return socket.on("error", () => socket.destroy());
}

/** Connections are handed over paused. */
export function acceptAt(folder: string, name: string, accept: (socket: Socket) => void): Server {
  const server = createServer({ pauseOnConnect: true }, (socket) => accept(socket.on("error", () => socket.destroy())));
  return server.listen(join(folder, name));
}

export function sendLine<Message>(socket: Socket, message: Message): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

export function onLines<Message>(socket: Socket, receive: (message: Message) => void): void {
  createInterface({ input: socket })
    .on("line", (line) => receive(JSON.parse(line)))
    .on("error", () => {});
}
