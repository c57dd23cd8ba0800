import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { connectEngine } from "../../../../src/platforms/docker/engine/engine.js";
import { hostAddress } from "../../../../src/platforms/docker/engine/host-address.js";
import { dialHost, publishing } from "../../../../src/platforms/docker/engine/publishing.js";
import { docker } from "../../../support/docker.js";
import { engineSocket } from "../../../support/engine-front.js";
import { folder, root, unique } from "../../../support/repo.js";

async function connect() {
  const engine = await connectEngine(process.env);
  onTestFinished(() => engine.close());
  return engine;
}

test("a container reaches a listener of this host at the host address, unless another is set", async () => {
  const engine = await connect();
  const server = createServer((_, response) => response.end("from the host"));
  await once(server.listen(0, "0.0.0.0"), "listening");
  onTestFinished(() => server.close());
  const url = `http://${await hostAddress(engine, {})}:${server.address().port}/`;
  expect(await docker("run", "--rm", "testbox:1", "wget", "-qO-", url)).toBe("from the host");
  expect(await hostAddress(engine, { TESTENV_DOCKER_HOST_ADDR: "tester.example" })).toBe("tester.example");
});

test("ports stay on loopback unless the engine is elsewhere, whose loopback is then not taken for ours", async () => {
  const engine = await connect();
  const local = await publishing(engine, {});
  const remote = await publishing(engine, { TESTENV_ENGINE_ADDR: "build.example" });
  expect([local, remote]).toEqual([
    { bind: "127.0.0.1", dial: "127.0.0.1" },
    { bind: "0.0.0.0", dial: "build.example" },
  ]);
  const dialled = (where) => ["", "0.0.0.0", "::", "127.0.0.1", "192.0.2.7"].map((bound) => dialHost(where, bound));
  expect(dialled(local)).toEqual([...Array(4).fill("127.0.0.1"), "192.0.2.7"]);
  expect(dialled(remote)).toEqual([...Array(4).fill("build.example"), "192.0.2.7"]);
});

test("from inside a container of the engine, a port is published where it can be reached, and not to the world", async () => {
  const name = unique("inner");
  const contents = `
    import { connectEngine } from "./src/platforms/docker/engine/engine.js";
    import { publishing } from "./src/platforms/docker/engine/publishing.js";
    const engine = await connectEngine({});
    const { bind, dial } = await publishing(engine, {});
    const id = await engine.containers.create({
      Image: "testbox:1",
      Cmd: ["httpd", "-f", "-p", "80", "-h", "/www"],
      ExposedPorts: { "80/tcp": {} },
      HostConfig: { NetworkMode: "${name}", PortBindings: { "80/tcp": [{ HostIp: bind }] } },
    }, { name: "${name}" });
    await engine.containers.start(id);
    const [{ HostPort }] = (await engine.containers.inspect(id)).NetworkSettings.Ports["80/tcp"];
    console.log(bind, "http://" + dial + ":" + HostPort + "/health");
    await engine.close();`;
  const dir = folder();
  await build({
    stdin: { contents, resolveDir: root },
    outfile: join(dir, "inner.mjs"),
    bundle: true,
    platform: "node",
    format: "esm",
    // realbox has Node 18.
    define: { "process.getBuiltinModule": "require" },
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
  });
  await docker("network", "create", name);
  onTestFinished(() => docker("rm", "-f", name).finally(() => docker("network", "rm", name)));
  const mounts = ["-v", `${dir}:/inner:ro`, "-v", `${await engineSocket()}:/var/run/docker.sock`];
  const script = "set -- $(node /inner/inner.mjs); echo $1; curl -s --retry 30 --retry-delay 1 --retry-all-errors $2";
  const output = await docker("run", "--rm", ...mounts, "realbox:1", "sh", "-c", script);
  expect(output).toMatch(/^(?!0\.0\.0\.0)[\d.]+\nok$/);
});
