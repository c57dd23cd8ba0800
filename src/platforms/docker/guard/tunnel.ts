import type { Duplex } from "node:stream";

const BLANK_LINE = "\r\n\r\n";

export function headOf(firstLine: string, headers: NodeJS.Dict<string | string[]>): string {
  const lines = Object.entries(headers).flatMap(([name, values = []]) => [values].flat().map((it) => `${name}: ${it}`));
  return [firstLine, ...lines].join("\r\n") + BLANK_LINE;
}

/** Reads an answer's status line and headers, and leaves what follows them on the connection. */
export function readHead(engine: Duplex): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let seen = Buffer.alloc(0);
    const broken = (): void => reject(engine.errored ?? new Error("the engine closed the connection"));
    const read = (chunk: Buffer): void => {
      seen = Buffer.concat([seen, chunk]);
      const end = seen.indexOf(BLANK_LINE) + BLANK_LINE.length;
      if (end < BLANK_LINE.length) return;
      engine.pause().off("data", read).unshift(seen.subarray(end));
      resolve(seen.subarray(0, end));
    };
    engine.on("data", read).once("end", broken).once("close", broken);
  });
}

/** Passes the engine's output on to its last byte. The client's input is piped already, and may end long before. */
export function splice(engine: Duplex, client: Duplex): void {
  const finish = (): void => {
    // Input that the program never read would otherwise block the client.
    client.unpipe(engine).resume();
    for (let rest = engine.read(); rest !== null; rest = engine.read());
    client.end();
    engine.destroy();
  };
  engine.pipe(client, { end: false });
  if (engine.destroyed || engine.readableEnded) finish();
  else engine.once("end", finish).once("close", finish);
}
