import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import {
  DeployError,
  deployStack,
  dockerHostAddress,
  LiveAssertionError,
  TeardownIncompleteError,
  UnobservedAssertionError,
} from "../../src/testing/index.js";
import { noEngine, run, testenv } from "../support/cli.js";
import { vitestIn } from "../support/consumer.js";
import { docker, leftovers, startLive } from "../support/docker.js";
import { folder, manifest, root, unique } from "../support/repo.js";
import { echoServer, webService } from "../support/stack.js";
import { remains, written } from "../support/traces.js";

afterEach(() => vi.unstubAllEnvs());

const hostOnly = (more) =>
  folder(
    manifest({
      ...more,
      phases: {
        launch: { processes: { api: echoServer } },
        await_ready: { poll: [{ probe: "api/" }] },
        ...more?.phases,
      },
    }),
  );
const text = async (url) => (await fetch(url)).text();

test("a folder with only a compose file is deployed, observed and destroyed", async () => {
  const slow = { ...webService, command: "sh -c 'echo starting; sleep 1; exec httpd -f -p 80 -h /www'" };
  const stack = await deployStack({ dir: folder({ "compose.yaml": { services: { web: slow } } }), suite: "My Suite" });
  onTestFinished(() => stack.destroy());
  expect(stack.env).toMatch(/^test-my-suite-[a-z0-9]{6}$/);
  expect(await text(`${stack.url("web")}/health`)).toBe("ok\n");
  expect(stack.outputs).toMatchObject({
    addresses: { web: `127.0.0.1:${stack.outputs.ports.web_80}` },
    connection: { mcpServers: {} },
  });
  expect(stack.entities.get("web").ports).toMatchObject([{ containerPort: 80 }]);
  expect(await stack.exec("web", 'echo "$A"; echo b >&2; exit 4', { env: { A: "a" } })).toMatchObject({
    exitCode: 4,
    stdout: "a\n",
    stderr: "b\n",
  });
  expect(await stack.logs("web")).toBe("starting\n");

  const { id, name } = await stack.assertLive("web", { status: "running" });
  await expect(stack.assertLive("web", { status: "exited" })).rejects.toThrow(
    new LiveAssertionError(`${name} is running, not exited`),
  );
  await expect(stack.assertLive("wbe")).rejects.toThrow(/wbe is absent .*did you mean "web"/);
  vi.stubEnv("DOCKER_HOST", noEngine.DOCKER_HOST);
  await expect(stack.assertLive("web")).rejects.toThrow(UnobservedAssertionError);
  vi.unstubAllEnvs();

  // The same service of the same project, with another run's marker.
  const labels = {
    ...JSON.parse(await docker("inspect", "-f", "{{json .Config.Labels}}", id)),
    "dev.testenv.slot": "other",
  };
  const impostor = await docker(
    "create",
    ...Object.entries(labels).flatMap((label) => ["-l", label.join("=")]),
    "testbox:1",
    "true",
  );
  await expect(stack.assertLive("web"))
    .rejects.toThrow(/carries the marker of other/)
    .finally(() => docker("rm", impostor));

  await Promise.all([stack.destroy(), stack.destroy()]);
  expect(await remains(stack.env)).toEqual([]);
  await expect(stack.assertLive("web")).rejects.toThrow(LiveAssertionError);
  vi.stubEnv("DOCKER_HOST", noEngine.DOCKER_HOST);
  await expect(stack.destroy())
    .rejects.toThrow(TeardownIncompleteError)
    .finally(() => vi.unstubAllEnvs());
});

test("a failed deploy rejects with the cause, and nothing is left", async () => {
  const dir = folder({
    "compose.yaml": { services: { web: { ...webService, command: "sh -c 'echo no config; exit 2'" } } },
  });
  const error = await deployStack({ dir }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DeployError);
  expect(error.message).toContain("no config");
  expect(await remains(error.result.slot)).toEqual([]);
});

test("destroy() runs the teardown checks, and throws when the live stack was touched", async () => {
  const project = unique("live");
  const dir = folder({ "compose.yaml": { name: project, services: { web: webService } } });
  const compose = await startLive(dir);
  const stack = await deployStack({ dir });
  await compose("restart", "-t", "0");
  await expect(stack.destroy()).rejects.toMatchObject({
    name: "TeardownIncompleteError",
    message: expect.stringContaining("liveStackUnmodified"),
  });
  expect(await remains(stack.env)).toEqual([]);
});

test("an explicit env is deployed once, attached to by later suites, and outlives their handles", async () => {
  const env = unique("shared");
  const dir = hostOnly({ params: { size: "small" } });
  const [first, second] = await Promise.all([deployStack({ dir, env }), deployStack({ dir, env })]);
  onTestFinished(() => second.destroy());
  expect(second.url("api")).toBe(first.url("api"));
  await first[Symbol.asyncDispose]();
  expect(await text(`${second.url("api")}/still`)).toBe("/still");
  await expect(deployStack({ dir, env, params: { size: "large" } })).rejects.toThrow(
    "another repo, profile or parameters",
  );
  await second.destroy();
  expect(await remains(env)).toEqual([]);
  await expect(second.assertLive("api")).rejects.toThrow(new LiveAssertionError(`api is absent from ${env}`));
  for (const late of [() => second.exec("api", "true"), () => second.logs("api"), () => second.mcp("api")])
    await expect(late()).rejects.toThrow("has been destroyed");
});

test("a folder with nothing to deploy is refused, and left as it was", async () => {
  const dir = folder();
  await expect(deployStack({ dir })).rejects.toThrow("has neither .testenv/manifest.yaml nor a compose file");
  expect(readdirSync(dir)).toEqual([]);
});

test("an environment that the manifest does not list is refused, with the line to add", async () => {
  const dir = hostOnly({ environments: ["dev"] });
  await expect(deployStack({ dir })).rejects.toThrow('environments: ["dev", "test-*"]');
  await expect(deployStack({ dir, env: "prod" })).rejects.toThrow('environments: ["dev", "prod"]');
});

test("an ambient target wins over the manifest's, which wins over the service", async () => {
  vi.stubEnv("TESTENV_TARGET_BOTH", "http://127.0.0.1:1/ambient");
  const targets = { both: "http://127.0.0.1:2", declared: "http://127.0.0.1:3/v1/" };
  const stack = await deployStack({ dir: hostOnly({ targets, environments: ["test-*"] }) });
  await stack[Symbol.asyncDispose]();
  expect(["both", "declared", "api"].map((name) => stack.url(name))).toEqual([
    "http://127.0.0.1:1/ambient",
    "http://127.0.0.1:3/v1",
    `http://127.0.0.1:${stack.outputs.ports.api}`,
  ]);
  expect(await remains(stack.env)).toEqual([]);
});

test("mcp(name) is a connected client", async () => {
  const everything = { command: join(root, "node_modules/.bin/mcp-server-everything"), args: ["stdio"] };
  const stack = await deployStack({ dir: folder(manifest({ connections: { shadow: { everything } } })) });
  onTestFinished(() => stack.destroy());
  const client = await stack.mcp("everything");
  expect((await client.callTool({ name: "echo", arguments: { message: "hi" } })).content[0].text).toContain("hi");
});

test("a container reaches this host at dockerHostAddress(), which is {docker_host}", async () => {
  const server = createServer((_, response) => response.end("from the host"));
  await new Promise((resolve) => server.listen(0, "0.0.0.0", resolve));
  onTestFinished(() => server.close());
  const invoke = {
    service: "web",
    run: `echo {docker_host}; wget -qO- http://{docker_host}:${server.address().port}/`,
  };
  const actions = [{ name: "reach", invoke, expect: { contains: `${await dockerHostAddress()}\nfrom the host` } }];
  const dir = folder({
    ...manifest({ phases: { launch: { compose: true }, test: { actions } } }),
    "compose.yaml": { services: { web: webService } },
  });
  expect((await run(dir)).action("reach").status).toBe("pass");
  expect(await dockerHostAddress({ ...noEngine, TESTENV_DOCKER_HOST_ADDR: "elsewhere" })).toBe("elsewhere");
});

describe("under vitest, nothing is left after", () => {
  const suite = (name, body) =>
    folder({
      "compose.yaml": { services: { web: webService } },
      "a.test.ts": `
        import { writeFileSync } from "node:fs";
        import { deployStack } from "@horus/testenv/testing";
        test("it", async () => {
          await using stack = await deployStack({ dir: ".", suite: "${name}" });
          writeFileSync("env", stack.env + "\\n");
          ${body}
        }, 100_000);`,
      "vitest.config.js": "export default { oxc: { target: 'node20' }, test: { globals: true } };",
    });

  test("a failing test", async () => {
    const dir = suite(unique("failing"), "expect(1).toBe(2);");
    expect((await vitestIn(dir)).all).toMatch(/expected 1 to be 2/);
    expect(await remains(await written(dir, "env"))).toEqual([]);
  });

  test("a killed worker", async () => {
    const dir = suite(unique("killed"), 'process.kill(process.pid, "SIGKILL");');
    expect((await vitestIn(dir)).exitCode).toBe(1);
    const env = await written(dir, "env");
    await expect.poll(() => leftovers(env), { interval: 300 }).toEqual([]);
    expect((await testenv(dir, ["sweep", env, "--yes"])).exitCode).toBe(0);
  });
});
