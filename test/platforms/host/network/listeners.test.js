import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { listenersOf, parseNetstat } from "../../../../src/platforms/host/network/listeners.js";
import { listen } from "../../../actions/suite.js";
import { freePorts } from "../../../support/ports.js";

test("finds what listens, on which address, and no connection", async () => {
  const ports = await freePorts(4);
  const hosts = ["127.0.0.1", "::1", "0.0.0.0"];
  const [{ url }] = await Promise.all(hosts.map((host, index) => listen(undefined, { host, port: ports[index] })));
  await fetch(url);
  const udp = createSocket("udp6").bind(ports[3]);
  onTestFinished(() => udp.close());
  await once(udp, "listening");
  const found = await listenersOf(process.pid);
  expect(ports.flatMap((port) => found.filter((it) => it.port === port))).toEqual([
    ...hosts.map((address, index) => ({ protocol: "tcp", address, port: ports[index] })),
    { protocol: "udp", address: "::", port: ports[3] },
  ]);
});

test("reads the table of macOS's netstat", () => {
  const table = `Active Internet connections (including servers)
Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  127.0.0.1.5432         127.0.0.1.50123        ESTABLISHED
tcp46      0      0  *.5432                 *.*                    LISTEN
tcp6       0      0  ::1.6379               *.*                    LISTEN
tcp4       0      0  *.50999                *.*                    CLOSED
udp4       0      0  *.*                    *.*
udp4       0      0  *.5353                 *.*
`;
  expect(parseNetstat(table)).toEqual([
    { protocol: "tcp", address: "::", port: 5432 },
    { protocol: "tcp", address: "::1", port: 6379 },
    { protocol: "udp", address: "0.0.0.0", port: 5353 },
  ]);
});
