import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../support/cli.js";
import { docker, leftovers, startLive } from "../support/docker.js";
import { folder, manifest, root, unique } from "../support/repo.js";

/** No image can be pulled here. This one greets a client as Ryuk does, and reaps nothing. */
const REAPER = `FROM testbox:1
LABEL org.testcontainers.ryuk=true
CMD ["sh", "-c", "echo Started; exec nc -ll -p 8080 -e sh -c 'while read line; do echo ACK; done'"]`;

const SUITE = `
const assert = require("node:assert");
const { execSync } = require("node:child_process");
const { test } = require("node:test");
const { GenericContainer, Network, Wait } = require("testcontainers");
const name = process.env.NAME;

test("a built container on a network serves what was copied in", async () => {
  const network = await new Network().start();
  const built = await GenericContainer.fromDockerfile(".").build(name + "-web:1", { deleteOnExit: false });
  const web = await built
    .withName(name + "-web")
    .withNetwork(network)
    .withNetworkAliases("web")
    .withCopyContentToContainer([{ content: "copied", target: "/www/page" }])
    .withExposedPorts(80)
    .start();
  const page = await fetch("http://" + web.getHost() + ":" + web.getMappedPort(80) + "/page");
  assert.equal(await page.text(), "copied");

  const client = await new GenericContainer("testbox:1")
    .withNetwork(network)
    .withCommand(["sh", "-c", "echo ready; sleep 600"])
    .withWaitStrategy(Wait.forLogMessage("ready"))
    .start();
  assert.equal((await client.exec(["wget", "-qO-", "http://web/page"])).output, "copied");
  await client.stop();
});

test("the reaper has the guard's socket", () => {
  const reaper = execSync("docker ps -q -f label=org.testcontainers.ryuk=true").toString().trim();
  const mounted = execSync("docker inspect -f '{{range .Mounts}}{{.Source}}{{end}}' " + reaper).toString().trim();
  assert.equal("unix://" + mounted, process.env.DOCKER_HOST);
});
`;

test("a Testcontainers suite runs unedited beside the live stack, and what it leaves goes with the run", async () => {
  const [repo, name, reaper] = [unique("shop"), unique("tc"), `${unique("reaper")}:1`];
  await execa("docker", ["build", "-q", "-t", reaper, "-"], { input: REAPER });
  onTestFinished(() => docker("rmi", reaper));
  const env = { NAME: name, NODE_PATH: join(root, "test/tools/node_modules"), RYUK_CONTAINER_IMAGE: reaper };
  const actions = [{ name: "suite", invoke: { run: "node --test suite.test.cjs", env } }];
  const dir = folder({
    "compose.yaml": { name: repo, services: { db: { image: "testbox:1", command: "sleep 600", init: true } } },
    Dockerfile: `FROM testbox:1\nLABEL suite=${name}\nCMD ["httpd", "-f", "-p", "80", "-h", "/www"]\n`,
    "suite.test.cjs": SUITE,
    ...manifest({ repo, phases: { test: { actions } } }),
  });
  await startLive(dir);

  const { action, exitCode, check, result } = await run(dir);
  expect(exitCode, JSON.stringify(action("suite"))).toBe(0);
  expect(check("liveStackUnmodified").status).toBe("pass");
  expect([...(await leftovers(result.slot)), ...(await leftovers(name))]).toEqual([]);
});
