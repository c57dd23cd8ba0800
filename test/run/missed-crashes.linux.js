import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { testenv, testenvJson } from "../support/cli.js";
import { secondEngine } from "../support/second-engine.js";
import { box, stackRepo } from "../support/stack.js";

test("on a kept stack, a crash that a restart policy hid is reported once, and a signal is not", async () => {
  // Other tests' events would push this one's out of the engine's memory.
  const { env, docker } = await secondEngine("classic");
  const script =
    "[ -e /tried ] || { touch /tried; exit 1; }; touch /up; until rm /die; do sleep 0.1; done 2>&-; exit 7";
  const healthcheck = { test: "test -e /up" };
  const app = box(script, { init: true, restart: "always", healthcheck });
  const dir = stackRepo({ services: { app } }, { actions: { nothing: { invoke: { run: "true" } } } });
  const { slot, project } = (await testenvJson(dir, ["up"], { env })).json;
  onTestFinished(() => testenv(dir, ["sweep", slot, "--yes"], { env }));
  const name = `${project}-app-1`;
  const life = () => docker("inspect", "-f", "{{.State.Status}} {{.State.StartedAt}}", name);
  const end = async (...command) => {
    const before = await life();
    await docker("exec", "-d", name, ...command);
    await expect.poll(life).toSatisfy((now) => now !== before && now.startsWith("running"));
  };
  const reasons = async () =>
    (await testenvJson(dir, ["test"], { env })).json.actions.flatMap(({ status, reason }) =>
      status === "pass" ? [] : [reason],
    );
  const crashed = [expect.stringContaining("service app exited with code 7")];

  // The engine's count of restarts ends where it began.
  await docker("restart", "-t", "0", name);
  await end("touch", "/die");
  expect([await reasons(), await reasons()]).toEqual([crashed, []]);
  await end("kill", "1");
  expect(await reasons()).toEqual([]);
  await end("touch", "/die");
  await end("kill", "1");
  expect(await reasons()).toEqual(crashed);

  await end("touch", "/die");
  expect((await testenv(dir, ["restart", "app"], { env })).all).toContain("service app exited with code 7");
  expect(await reasons()).toEqual([]);

  // Docker keeps 256 events, and each command makes three.
  await end("touch", "/die");
  await execa("sh", ["-c", `for _ in $(seq 90); do docker exec ${name} true; done`], { env });
  expect(await reasons()).toEqual([expect.stringContaining("service app crashed, and was restarted")]);
});
