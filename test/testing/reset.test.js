import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { deployStack } from "../../src/testing/index.js";
import { vitestIn } from "../support/consumer.js";
import { folder, root } from "../support/repo.js";
import { stackRepo, webService } from "../support/stack.js";
import { remains } from "../support/traces.js";

test("after a reset behind the egress proxy, the handle's address and MCP client work, and what a step stored is back", async () => {
  const tools = { command: "node", args: [join(root, "test/actions/mcp-server.mjs")] };
  const phases = {
    launch: { compose: true, egress: { allow: [] } },
    connection: { steps: [{ service: "web", run: "echo step >/www/in-memory/note" }] },
  };
  const web = { ...webService, tmpfs: ["/www/in-memory"] };
  const dir = stackRepo({ services: { web } }, { phases, connections: { own: { tools } } });
  vi.stubEnv("TESTENV_GATE_IMAGE", "realbox:1");
  onTestFinished(() => vi.unstubAllEnvs());
  const stack = await deployStack({ dir });
  onTestFinished(() => stack.destroy());
  const client = await stack.mcp("tools");
  const note = async () => (await fetch(`${stack.url("web", 80)}/in-memory/note`)).text();
  await stack.exec("web", "echo test >>/www/in-memory/note");
  expect(await note()).toBe("step\ntest\n");

  await Promise.all([stack.reset(), stack.reset()]);
  // With no request since the last reset, only its files tell that it has to restart.
  await stack.exec("web", "echo unseen >>/www/in-memory/note");
  await stack.reset();
  expect(await note()).toBe("step\n");
  expect(JSON.stringify(await client.callTool({ name: "whoami" }))).toContain("pid");
  await stack.assertLive("web", { status: "running" });
  await stack.destroy();
  await expect(stack.reset()).rejects.toThrow(/has been destroyed/);
});

test("with perWorker, each of vitest's workers has a stack of its own for all its files, and none is left", async () => {
  const file = `
    import { appendFileSync, readdirSync } from "node:fs";
    import { attachStack, waitFor } from "@horus/testenv/testing";
    const stack = await attachStack();
    afterAll(() => stack[Symbol.asyncDispose]());
    beforeEach(() => stack.reset(), 100_000);
    test("it", async () => {
      expect((await stack.exec("web", "mkdir /data/mine")).exitCode).toBe(0);
      appendFileSync("seen/" + stack.env, process.env.VITEST_POOL_ID);
      await waitFor(() => readdirSync("seen").length === 3, { timeoutMs: 100_000 });
    }, 110_000);`;
  const dir = folder({
    "compose.yaml": { services: { web: { ...webService, volumes: ["/data"] } } },
    "seen/.keep": "",
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.test.js`, file])),
    "stack.js": `import { globalStack } from "@horus/testenv/testing"; export default globalStack({ dir: ".", perWorker: true });`,
    "vitest.config.js": "export default { test: { globals: true, maxWorkers: 2, globalSetup: './stack.js' } };",
  });
  const { exitCode, all } = await vitestIn(dir);
  expect(exitCode, all).toBe(0);
  const slots = readdirSync(join(dir, "seen")).filter((name) => name !== ".keep");
  expect(
    slots
      .map((slot) => readFileSync(join(dir, "seen", slot), "utf8"))
      .sort()
      .join(),
  ).toMatch(/^(11,2|1,22)$/);
  for (const slot of slots) expect(await remains(slot)).toEqual([]);
});
