import { once } from "node:events";
import { readFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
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

/** The real engine behind a TCP port, with mutual TLS when given certificates. Resolves to its DOCKER_HOST. */
export async function engineFront({ certs, host = "127.0.0.1" } = {}) {
  const path = await engineSocket();
  const open = new Set();
  const relay = (client) => {
    const engine = net.connect({ path, allowHalfOpen: true });
    for (const [from, to] of [
      [client, engine],
      [engine, client],
    ]) {
      open.add(from);
      from.on("error", () => to.destroy()).pipe(to);
    }
  };
  const [ca, cert, key] = certs ? ["ca", "cert", "key"].map((name) => readFileSync(join(certs, `${name}.pem`))) : [];
  const server = certs
    ? tls.createServer({ ca, cert, key, requestCert: true, allowHalfOpen: true }, relay)
    : net.createServer({ allowHalfOpen: true }, relay);
  await once(server.listen(0, host), "listening");
  const close = () => {
    server.close();
    for (const socket of open) socket.destroy();
  };
  onTestFinished(close);
  return { host: `tcp://${host}:${server.address().port}`, close };
}
