import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { dial, relayConnection, splice } from "../../../../src/platforms/host/network/splice.js";
import { listen } from "../../../egress/sidecar/loopback.js";
import { freePorts } from "../../../support/ports.js";

const server = (serve) => listen(createServer({ allowHalfOpen: true }, serve));
const host = "127.0.0.1";
const codeOf = async (socket) => (await once(socket.resume(), "error"))[0].code;

describe.each([
  ["relayConnection", relayConnection],
  ["splice", async (client, target) => splice(client, await dial(target))],
])("%s", (_, relay) => {
  const through = async (serve) => {
    const port = await server(serve);
    return connect({ host, port: await server((client) => relay(client, { host, port })), allowHalfOpen: true });
  };

  test("a slow reader gets every byte, in order", async () => {
    const bytes = randomBytes(24 * 1024 * 1024);
    const client = await through((socket) => socket.pipe(socket));
    client.end(bytes);
    await sleep(300);
    expect((await buffer(client)).equals(bytes)).toBe(true);
  });

  test("a client that has finished sending still gets its answer", async () => {
    const client = await through((socket) => socket.resume().on("end", () => setTimeout(() => socket.end("late"), 50)));
    expect(await text(client.end("question"))).toBe("late");
  });

  test("a server that has finished sending still hears the client", async () => {
    let heard;
    const client = await through((socket) => {
      heard = text(socket.end());
    });
    await once(client.resume(), "end");
    client.end("late");
    expect(await heard).toBe("late");
  });

  test("a reset arrives as one, from either side", async () => {
    const reset = await through((socket) => socket.once("data", () => socket.resetAndDestroy()));
    reset.write("x");
    expect(await codeOf(reset)).toBe("ECONNRESET");

    let failed;
    const resetting = await through((socket) => {
      failed = codeOf(socket);
      socket.write("x");
    });
    await once(resetting, "data");
    resetting.resetAndDestroy();
    expect(await failed).toBe("ECONNRESET");
  });
});

test("a client whose target does not listen is reset", async () => {
  const [port] = await freePorts(1);
  expect(await codeOf(connect(await server((client) => relayConnection(client, { host, port })), host))).toBe(
    "ECONNRESET",
  );
});
