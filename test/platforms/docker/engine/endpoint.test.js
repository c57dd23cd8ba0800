import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { Readable } from "node:stream";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { findEndpoint } from "../../../../src/platforms/docker/engine/endpoint.js";
import { connectEngine, EngineUnreachableError } from "../../../../src/platforms/docker/engine/engine.js";
import { docker } from "../../../support/docker.js";
import { certificates, engineFront, engineSocket } from "../../../support/engine-front.js";
import { folder } from "../../../support/repo.js";

const { PATH } = process.env;

async function connect(env, options) {
  const engine = await connectEngine({ PATH, HOME: folder(), ...env }, options);
  onTestFinished(() => engine.close());
  return engine;
}

/** Takes in plain requests and a hijacked one whose input is closed first. */
async function echoThrough(engine) {
  const id = await engine.containers.create({ Image: "testbox:1", Cmd: ["sleep", "300"] });
  onTestFinished(() => docker("rm", "-f", id));
  await engine.containers.start(id);
  return engine.execs.capture(id, { argv: ["cat"], input: Readable.from(["there and back"]) });
}

test("the host is the one that the docker CLI picks", async () => {
  const base = { PATH, DOCKER_CONFIG: folder() };
  const cli = async (env, ...args) => (await execa("docker", args, { env, extendEnv: false })).stdout;
  const both = async (more) => {
    const env = { ...base, ...more };
    const theirs = await cli(env, "context", "inspect", "--format", "{{.Endpoints.docker.Host}}");
    expect((await findEndpoint(env)).host).toBe(theirs);
    return theirs;
  };
  expect(await both()).toBe("unix:///var/run/docker.sock");
  await cli(base, "context", "create", "rootless", "--docker", "host=unix:///nonexistent/rootless.sock");
  await cli(base, "context", "create", "other", "--docker", "host=tcp://127.0.0.1:1");
  await cli(base, "context", "use", "rootless");
  expect(await both()).toBe("unix:///nonexistent/rootless.sock");
  expect(await both({ DOCKER_CONTEXT: "other" })).toBe("tcp://127.0.0.1:1");
  expect(await both({ DOCKER_CONTEXT: "default" })).toBe("unix:///var/run/docker.sock");
  expect(await both({ DOCKER_CONTEXT: "other", DOCKER_HOST: "unix:///nonexistent/a" })).toBe("unix:///nonexistent/a");
});

test("mutual TLS works from the environment and from a context, and a stranger's certificate is refused", async () => {
  const certs = await certificates();
  const { host } = await engineFront({ certs });
  const env = { DOCKER_HOST: host, DOCKER_TLS_VERIFY: "1" };
  expect(await echoThrough(await connect({ ...env, DOCKER_CERT_PATH: certs }))).toEqual({
    exitCode: 0,
    output: "there and back",
  });
  await expect(connect({ ...env, DOCKER_CERT_PATH: await certificates() })).rejects.toThrow(/self-signed certificate/);

  const DOCKER_CONFIG = folder();
  const files = ["ca", "cert", "key"].map((name) => `${name}=${join(certs, `${name}.pem`)}`);
  const endpoint = [`host=${host}`, ...files].join(",");
  await execa("docker", ["context", "create", "secure", "--docker", endpoint], { env: { DOCKER_CONFIG } });
  const engine = await connect({ DOCKER_CONFIG, DOCKER_CONTEXT: "secure" });
  expect((await engine.info()).ID).toBe(await docker("info", "--format", "{{.ID}}"));
});

test("an ssh host is reached through dial-stdio, under the name that ssh resolves", async () => {
  // Stands in for the login alone: the remote command runs here, against the real engine.
  const bin = folder({
    ssh: `#!/bin/sh
[ "$1" != -G ] || { echo "hostname build.example"; exit; }
[ "$1 $2 $3 $4" = "-l deploy -p 2222" ] || { echo "Permission denied (publickey)." >&2; exit 255; }
while [ "$1" != -- ]; do shift; done
shift 2
exec sh -c "$*"
`,
  });
  const env = { PATH: `${bin}:${PATH}` };
  const engine = await connect({ ...env, DOCKER_HOST: `ssh://deploy@build:2222${await engineSocket()}` });
  expect(engine.endpoint.remoteHost).toBe("build.example");
  expect(await echoThrough(engine)).toEqual({ exitCode: 0, output: "there and back" });
  await expect(connect({ ...env, DOCKER_HOST: "ssh://build" })).rejects.toThrow(
    "the Docker engine at ssh://build does not answer: Permission denied (publickey).",
  );
});

test.each([
  [{ DOCKER_HOST: "unix:///nonexistent/docker.sock" }, /there is no such socket/],
  [{ DOCKER_HOST: "npipe:////./pipe/docker_engine" }, /expected unix:\/\/, tcp:\/\/ or ssh:\/\//],
  [{ DOCKER_CONTEXT: "absent" }, /there is no Docker context "absent"/],
])("%j is an unreachable engine", async (env, message) => {
  const error = await connect(env).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EngineUnreachableError);
  expect(error.message).toMatch(message);
});

test("an engine that takes a request and stays silent is an error", async () => {
  const server = createServer((socket) => socket.resume());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const connecting = connect({ DOCKER_HOST: `tcp://127.0.0.1:${server.address().port}` }, { timeoutMs: 100 });
  await expect(connecting).rejects.toThrow(/it took the request and stayed silent/);
});

test("listeners hear when the events break off", async () => {
  const front = await engineFront();
  const engine = await connect({ DOCKER_HOST: front.host });
  const errors = [];
  await engine.events.listen({ onEvent() {}, onError: (error) => errors.push(error) });
  front.close();
  await expect.poll(() => errors).toEqual([expect.any(EngineUnreachableError)]);
});
