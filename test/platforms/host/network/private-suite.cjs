// A team's suite, run on the host by private.linux.js. It writes what it finds to found.json.
const { execFileSync } = require("node:child_process");
const dgram = require("node:dgram");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const net = require("node:net");
const os = require("node:os");

const given = JSON.parse(fs.readFileSync("given.json", "utf8"));
const docker = (...args) => execFileSync("docker", args, { encoding: "utf8" }).trim();

const get = (host, port, path = "/who") =>
  new Promise((resolve) => {
    const request = http.get({ host, port, path, agent: false }, async (reply) =>
      resolve((await reply.toArray()).join("").trim()),
    );
    request.on("error", ({ code }) => resolve(["ECONNRESET", "EPIPE"].includes(code) ? "reset" : code));
  });

async function datagram(host, port, { connected = false } = {}) {
  const socket = dgram.createSocket(net.isIPv6(host) ? "udp6" : "udp4");
  if (connected) await new Promise((resolve) => socket.connect(port, host, resolve));
  const send = () => (connected ? socket.send("who") : socket.send("who", port, host));
  const again = setInterval(send, 500);
  send();
  const reply = await once(socket, "message", { signal: AbortSignal.timeout(20_000) }).catch(({ code }) => [code]);
  clearInterval(again);
  socket.close();
  return String(reply[0]).trim();
}

async function receiver(port = 0) {
  const server = http.createServer((_, reply) => reply.end("receiver"));
  await once(server.listen(port), "listening");
  return server.unref().address().port;
}

async function main() {
  const { api, admin, udp, gateway, outside } = given;
  const found = {
    localhost: await get("localhost", api),
    ipv4: await get("127.0.0.1", api),
    ipv6: await get("::1", api),
    bridge: await get(gateway, api),
    liveBridge: await get(given.liveGateway, api),
    name: await get("api", 8080),
    udp: await datagram("127.0.0.1", udp),
    udpByName: await datagram("echo", 7000),
    live: [await get("127.0.0.1", admin), await get(gateway, admin), await get(given.liveGateway, admin)],
    liveOnlyByLoopback: await get("::1", given.metrics),
    liveContainer: await get(given.liveContainer, 8080),
    closed: [await get("127.0.0.1", given.closed), await get(gateway, given.closed)],
    hostListener: await get("127.0.0.1", given.host),
    // The same port number as the stack's, on another machine.
    outside: await get(outside, api),
    outsideUdp: await datagram(outside, 7000, { connected: true }),
    // The host dials back at once.
    calledBack: await get("127.0.0.1", given.host, `/call/${await receiver()}`),
    fromContainer: await get("localhost", api, `/cgi-bin/call?${gateway}:${await receiver()}`),
    online: Object.values(os.networkInterfaces()).some((list) => list.some(({ internal }) => !internal)),
    identity: [process.getuid(), process.getgid(), process.cwd(), process.env.NODE_TEAM, process.umask()],
  };
  found.ownServer = await get("localhost", await receiver(admin));
  const id = docker("run", "-d", "-p", "127.0.0.1::80", "testbox:1", "httpd", "-f", "-p", "80", "-h", "/www");
  const mapped = Number(docker("port", id, "80").split(":")[1]);
  // docker-proxy resets until the server listens, but is there from the start.
  do found.started = await get("127.0.0.1", mapped, "/health");
  while (found.started === "reset");
  fs.writeFileSync("found.json", JSON.stringify(found));
}

main();
