import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { testenv } from "../support/cli.js";
import { installPackage } from "../support/consumer.js";
import { engineFront } from "../support/engine-front.js";
import { folder, manifest, root, unique, write } from "../support/repo.js";
import { webService } from "../support/stack.js";
import { isRunning, remains, written } from "../support/traces.js";

// Each of these holds the run in one phase, and says so by writing its process id.
const hold = "echo $$ > held; exec sleep 1000";
const holding = {
  setup: { setup: { steps: [{ run: hold }] } },
  launch: { launch: { compose: true, assert: [{ type: "cmd_exit_zero", run: hold }] } },
  await_ready: { await_ready: { assert: [{ type: "cmd_exit_zero", run: hold }] } },
  connection: { connection: { steps: [{ run: hold }] } },
  test: { test: { actions: [{ name: "held", invoke: { run: hold } }] } },
  teardown: { teardown: { steps: [{ run: hold }] } },
};
const compose = { services: { web: { ...webService, volumes: ["data:/data"] } }, volumes: { data: {} } };

async function heldRun(phases, { cleanup, env } = {}) {
  const dir = folder(
    { ...manifest({ phases: { launch: { compose: true }, ...phases } }), "compose.yaml": compose },
    { cleanup },
  );
  const slot = unique("held");
  const child = testenv(dir, ["run", "--slot", slot], { detached: true, env });
  return { dir, slot, child, pid: Number(await written(dir, "held")) };
}

describe("nothing is left", () => {
  test.for([
    ["SIGINT", "setup"],
    ["SIGTERM", "launch"],
    ["SIGHUP", "await_ready"],
    ["SIGTERM", "connection"],
    ["SIGINT", "test"],
    ["SIGHUP", "teardown"],
  ])("after %s in %s, and the result is written", async ([signal, phase]) => {
    const { dir, slot, child, pid } = await heldRun(holding[phase]);
    child.kill(signal);
    expect((await child).exitCode).toBe(130);
    // On a busy machine the watchdog may have to finish.
    await expect.poll(() => remains(slot), { interval: 300 }).toEqual([]);
    expect(isRunning(pid)).toBe(false);
    const result = JSON.parse(readFileSync(join(dir, ".testenv/runs", slot, "result.json"), "utf8"));
    expect(result).toMatchObject({ verdict: "error", interrupted: true });
    expect(result.phases.find((each) => each.phase === phase)).toMatchObject({
      status: "error",
      error: expect.stringContaining(signal),
    });
  });

  test.for(["setup", "launch", "await_ready", "connection", "test"])(
    "after SIGKILL of the whole group in %s",
    async (phase) => {
      const { slot, child, pid } = await heldRun(holding[phase]);
      process.kill(-child.pid, "SIGKILL");
      await expect.poll(() => remains(slot), { interval: 300 }).toEqual([]);
      expect(isRunning(pid)).toBe(false);
    },
  );

  test("after SIGKILL in a teardown step, which is not run again", async () => {
    const { dir, slot, child, pid } = await heldRun({ teardown: { steps: [{ run: `echo once >> torn; ${hold}` }] } });
    process.kill(-child.pid, "SIGKILL");
    await expect.poll(() => remains(slot), { interval: 300 }).toEqual([]);
    expect([isRunning(pid), await written(dir, "torn")]).toEqual([false, "once"]);
  });

  test.for(["SIGTERM", "SIGKILL"])("after %s with a provisioner, whose own teardown runs once", async (signal) => {
    const launch = { provisioner: "docker compose up -d" };
    // After a signal, a slow step must leave the provisioner its turn.
    const steps = signal === "SIGTERM" ? [{ run: "sleep 1000" }] : undefined;
    const teardown = { steps, provisioner: "echo {slot} >> torn; docker compose down -v -t 0" };
    const withoutPorts = {
      ...holding.test,
      launch: { ...launch, isolationChecks: { fullyProjectedPorts: false } },
      teardown,
    };
    const { dir, slot, child } = await heldRun(withoutPorts);
    process.kill(-child.pid, signal);
    await child;
    await expect.poll(() => remains(slot), { interval: 300 }).toEqual([]);
    expect(await written(dir, "torn")).toBe(slot);
  });
});

describe("with an engine that answers nothing, the run ends, and the watchdog cleans up once it does", () => {
  const front = () => engineFront({ path: join(folder(), "engine.sock") });
  const cleanedUp = (slot) => expect.poll(() => remains(slot), { interval: 300, timeout: 90_000 }).toEqual([]);

  test("after a second Ctrl-C", async () => {
    const { host, freeze } = await front();
    const { slot, child, pid } = await heldRun(holding.test, { env: { DOCKER_HOST: host } });
    const thaw = freeze();
    child.kill("SIGINT");
    await expect.poll(() => isRunning(pid)).toBe(false);
    const again = setInterval(() => child.kill("SIGINT"), 200);
    const { exitCode, stderr } = await child.finally(() => clearInterval(again));
    expect([exitCode, stderr]).toEqual([130, expect.stringContaining("clean-up goes on in the background")]);
    thaw();
    await cleanedUp(slot);
  });

  test("in the library, which has no process to end", async () => {
    const { host, freeze } = await front();
    const actions = [{ name: "held", invoke: { service: "web", run: "touch /began; sleep 1000" } }];
    const phases = { launch: { compose: true }, test: { before: [{ run: "echo > held" }], actions } };
    const dir = folder({ ...manifest({ phases }), "compose.yaml": compose });
    const slot = unique("held");
    installPackage(dir);
    write(dir, {
      "run.js": `import { runManifest } from "@horus/testenv";
        const stop = new AbortController();
        process.on("SIGINT", () => stop.abort());
        console.log((await runManifest(".", { slot: "${slot}", signal: stop.signal })).interrupted);`,
    });
    const child = execa("node", ["run.js"], { cwd: dir, env: { DOCKER_HOST: host } });
    await written(dir, "held");
    const thaw = freeze();
    child.kill("SIGINT");
    expect((await child).stdout).toBe("true");
    thaw();
    await cleanedUp(slot);
  });
});

test("the echo of a Ctrl-C, which a wrapper passes on, is not a second one", async () => {
  const { code } = await transform(readFileSync(join(root, "src/host/interrupt.ts"), "utf8"), { loader: "ts" });
  const secondAfter = async (ms) => {
    const press = (at) => `performance.now = () => ${at}; process.emit("SIGINT", "SIGINT");`;
    const script = `${code}; interruptSignal(); ${press(0)} ${press(ms)}`;
    return (await execa(process.execPath, ["--input-type=module", "-e", script], { reject: false })).exitCode;
  };
  expect([await secondAfter(20), await secondAfter(500)]).toEqual([0, 130]);
});
