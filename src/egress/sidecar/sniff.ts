import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { TLSSocket } from "node:tls";

export type Opening = { kind: "http" } | { kind: "tls"; host: string } | { kind: "opaque" };

const TLS_HANDSHAKE = 0x16;
const TLS_HEADER_BYTES = 5;

/** What a client's first bytes say about where it is going. They stay in the socket, which is left paused. */
export async function sniff(socket: Socket, patienceMs: number): Promise<Opening> {
  const bytes = await peek(socket, patienceMs);
  if (bytes[0] === TLS_HANDSHAKE) {
    const host = await serverName(bytes);
    return host ? { kind: "tls", host } : { kind: "opaque" };
  }
  const isHttp = /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) \/|^[A-Z-]+ \S+ HTTP\/1\.1\r/.test(
    bytes.toString("latin1"),
  );
  return { kind: isHttp ? "http" : "opaque" };
}

function peek(socket: Socket, patienceMs: number): Promise<Buffer> {
  return new Promise((resolve) => {
    let bytes = Buffer.alloc(0);
    const finish = (): void => {
      clearTimeout(timer);
      socket.pause().off("data", take).off("end", finish).off("close", finish);
      if (bytes.length > 0 && !socket.readableEnded) socket.unshift(bytes);
      resolve(bytes);
    };
    const take = (chunk: Buffer): void => {
      bytes = Buffer.concat([bytes, chunk]);
      const recordEnd = TLS_HEADER_BYTES + (bytes.length < TLS_HEADER_BYTES ? 0 : bytes.readUInt16BE(3));
      if (bytes[0] !== TLS_HANDSHAKE || bytes.length >= recordEnd) finish();
    };
    const timer = setTimeout(finish, patienceMs);
    socket.on("data", take).on("end", finish).on("close", finish);
  });
}

/** Lets OpenSSL read the ClientHello, on a connection that leads nowhere. */
function serverName(hello: Buffer): Promise<string | undefined> {
  return new Promise((resolve) => {
    const finish = (name?: string): void => {
      resolve(name);
      setImmediate(() => reader.destroy());
    };
    const wire = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done(finish() ?? null) });
    const reader = new TLSSocket(wire, { isServer: true, SNICallback: (name) => finish(name) });
    for (const event of ["error", "end", "close"]) reader.on(event, () => finish());
    wire.push(hello);
    wire.push(null);
  });
}
