import { once } from "node:events";
import { readFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
import { Transform } from "node:stream";
import tls from "node:tls";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { docker } from "./docker.js";
import { folder } from "./repo.js";

/** The path of the socket of the engine under test. */
export async function engineSocket() {
  return (await docker("context", "inspect", "--format", "{{.Endpoints.docker.Host}}")).replace("unix://", "");
}

/** A folder with ca.pem, cert.pem and key.pem: one self-signed certificate for 127.0.0.1, for both sides. */
export async function certificates() {
  const dir = folder();
  const subject = ["-subj", "/CN=engine", "-addext", "subjectAltName=IP:127.0.0.1"];
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"];
  await execa("openssl", ["req", "-x509", "-days", "1", ...key, ...subject, "-out", "cert.pem"], { cwd: dir });
  await execa("cp", ["cert.pem", "ca.pem"], { cwd: dir });
  return dir;
}

/**
 * The real engine behind a TCP port, with mutual TLS when given certificates, or behind the socket `path`.
 * `host` is its DOCKER_HOST, and `drop` cuts the connections whose last request holds the text.
 * `heard` is all that clients have sent.
 * A request that matches `cut` is always cut. `freeze` has it answer nothing until the returned function is called.
 * The engine's events come `eventsLateMs` late.
 */
export async function engineFront({ certs, host = "127.0.0.1", path, cut, eventsLateMs } = {}) {
  const behind = await engineSocket();
  const links = [];
  const heard = [];
  let frozen = false;
  const relay = (client) => {
    const engine = net.connect({ path: behind, allowHalfOpen: true });
    const link = { sockets: [client, engine], request: "" };
    links.push(link);
    client.on("error", () => engine.destroy()).pipe(engine);
    const late = new Transform({
      transform(bytes, _, done) {
        if (!eventsLateMs || !/^GET \S*\/events/.test(link.request)) return done(null, bytes);
        setTimeout(() => this.push(bytes), eventsLateMs);
        done();
      },
    });
    engine.on("error", () => client.destroy()).pipe(eventsLateMs ? late : client);
    late.on("error", () => {}).pipe(client);
    client.on("data", (bytes) => heard.push(Object.assign(link, { request: bytes }).request));
    if (frozen) engine.pause();
    if (cut) client.prependListener("data", (bytes) => cut.test(bytes) && engine.destroy() && client.destroy());
  };
  const [ca, cert, key] = certs ? ["ca", "cert", "key"].map((name) => readFileSync(join(certs, `${name}.pem`))) : [];
  const server = certs
    ? tls.createServer({ ca, cert, key, requestCert: true, allowHalfOpen: true }, relay)
    : net.createServer({ allowHalfOpen: true }, relay);
  await once(server.listen(path ? { path } : { port: 0, host }), "listening");
  const drop = (text) => {
    const matching = links.filter(({ request }) => request.includes(text));
    for (const socket of matching.flatMap(({ sockets }) => sockets)) socket.destroy();
  };
  const freeze = () => {
    frozen = true;
    for (const { sockets } of links) sockets[1].pause();
    return () => {
      frozen = false;
      for (const { sockets } of links) sockets[1].resume();
    };
  };
  const close = () => {
    server.close();
    drop("");
  };
  onTestFinished(close);
  return { host: path ? `unix://${path}` : `tcp://${host}:${server.address().port}`, heard, drop, freeze, close };
}
