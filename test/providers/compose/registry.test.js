import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { run } from "../../support/cli.js";
import { docker } from "../../support/docker.js";
import { freePorts } from "../../support/ports.js";
import { folder, unique, write } from "../../support/repo.js";
import { stackRepo, stoppedAt } from "../../support/stack.js";

/** tester, with the password "secret". */
const HTPASSWD = "tester:$2b$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW\n";
const name = unique("image");
const cleanups = [];
const host = {};
let loggedIn;

async function startRegistry(dir, port, more) {
  const storage = { filesystem: { rootdirectory: join(dir, "store") } };
  write(dir, { [`${port}.yml`]: { version: 0.1, storage, http: { addr: `127.0.0.1:${port}` }, ...more } });
  const server = execa("docker-registry", ["serve", `${port}.yml`], { cwd: dir, stdio: "ignore", reject: false });
  cleanups.push(() => server.kill());
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/v2/`), { timeout: 60_000 });
  return `127.0.0.1:${port}`;
}

beforeAll(async () => {
  const dir = folder({ htpasswd: HTPASSWD }, { cleanup: (remove) => cleanups.push(remove) });
  const [open, locked, down] = await freePorts(3, { cleanup: (close) => cleanups.push(close) });
  host.open = await startRegistry(dir, open);
  host.locked = await startRegistry(dir, locked, {
    auth: { htpasswd: { realm: "test", path: join(dir, "htpasswd") } },
  });
  host.down = `127.0.0.1:${down}`;
  const limited = createServer((_, response) => response.writeHead(429).end()).listen(0, "127.0.0.1");
  await once(limited, "listening");
  cleanups.push(() => limited.close());
  host.limited = `127.0.0.1:${limited.address().port}`;

  await docker("tag", "testbox:1", `${host.open}/${name}:1`);
  await docker("push", `${host.open}/${name}:1`);
  await docker("rmi", `${host.open}/${name}:1`);
  const plugins = join(process.env.DOCKER_CONFIG ?? join(homedir(), ".docker"), "cli-plugins");
  if (existsSync(plugins)) cpSync(plugins, join(dir, "client/cli-plugins"), { recursive: true });
  write(dir, { "client/config.json": JSON.stringify({ auths: { [host.locked]: { auth: btoa("tester:secret") } } }) });
  loggedIn = { env: { DOCKER_CONFIG: join(dir, "client") } };
});

afterAll(async () => {
  for (const cleanup of cleanups.toReversed()) cleanup();
  await docker("rmi", `${host.open}/${name}:1`, `${host.locked}/${name}:1`).catch(() => {});
});

const pulled = (image) => ({ image, command: "true" });
const built = (image, step = "true") => ({
  build: { dockerfile_inline: `FROM ${image}\nRUN ${step}` },
  command: "true",
});

// A run whose pull is refused can stall on a busy engine, rarely and for no known reason, so a row gets a second try.
test.for([
  ["a pull from a registry that is down", 3, () => pulled(`${host.down}/${name}:1`), /^cannot pull/],
  ["a pull without a login", 3, () => pulled(`${host.locked}/${name}:1`), /run `docker login` first/],
  ["a pull of a tag that is not there", 1, () => pulled(`${host.open}/${name}:2`), /^cannot pull/],
  ["a FROM whose registry answers 429", 3, () => built(`${host.limited}/${name}:1`), /^cannot pull/],
  ["a FROM without a login", 3, () => built(`${host.locked}/${name}:1`), /run `docker login` first/],
  ["a FROM of a tag that is not there", 1, () => built(`${host.open}/${name}:2`), /^cannot pull/],
  [
    "a step that finds no network",
    3,
    () => built("testbox:1", "echo curl: Could not resolve host; false"),
    /for want of the network/,
  ],
  ["a step that fails", 1, () => built(`${host.open}/${name}:1`, "false"), /^the build of app failed$/],
])("%s exits %i", { retry: 1 }, async ([, exitCode, service, error]) => {
  const ran = await run(stackRepo({ services: { app: service() } }));
  expect([ran.exitCode, stoppedAt(ran).error]).toEqual([exitCode, expect.stringMatching(error)]);
});

test("a provisioner whose pull fails for want of the registry exits 3", async () => {
  const phases = { launch: { provisioner: "docker compose up -d" } };
  const ran = await run(stackRepo({ services: { app: pulled(`${host.down}/${name}:1`) } }, { phases }));
  expect([ran.exitCode, stoppedAt(ran).status]).toEqual([3, "error"]);
});

test("images are pulled, and built from, with a login and without", async () => {
  await docker("rmi", `${host.open}/${name}:1`).catch(() => {});
  const [open, locked] = [host.open, host.locked].map((registry) => `${registry}/${name}:1`);
  const ran = await run(
    stackRepo({ services: { a: pulled(open), b: pulled(locked), c: built(locked) } }),
    [],
    loggedIn,
  );
  expect(ran.exitCode, ran.stderr).toBe(0);
});

test("pull_policy: always runs the registry's newest image, and the tag here keeps its own", async () => {
  const image = `${host.open}/${unique("moving")}:1`;
  await docker("build", "-t", image, folder({ Dockerfile: "FROM testbox:1\nRUN echo newest >/version" }));
  await docker("push", image);
  await docker("rmi", image);
  await docker("tag", "testbox:1", image);
  cleanups.push(() => docker("rmi", image));
  const dir = stackRepo(
    { services: { app: { image, command: "sleep 600", pull_policy: "always" } } },
    { actions: { newest: { invoke: { service: "app", run: "grep newest /version" } } } },
  );
  const { exitCode, stderr } = await run(dir);
  expect(exitCode, stderr).toBe(0);
  const [here, before] = (await docker("image", "inspect", "-f", "{{.Id}}", image, "testbox:1")).split("\n");
  expect(here).toBe(before);
});
