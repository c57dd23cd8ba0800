import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { noEngine, run, testenv, testenvJson } from "../support/cli.js";
import { commit, folder, manifest, unique, write } from "../support/repo.js";
import { echoServer, stackRepo, webService } from "../support/stack.js";
import { isRunning, remains, written } from "../support/traces.js";

async function up(dir, args = [], options = {}) {
  const { json } = await testenvJson(dir, ["up", ...args], options);
  onTestFinished(() => testenv(dir, ["sweep", json.slot, "--yes"]));
  return json;
}

test("up, test, logs, exec and down share one stack, and test sees edited files", async () => {
  const page = { name: "page", invoke: { http: "web/page" }, expect: { contains: "second" } };
  const host = { name: "host", invoke: { http: "side/hello" } };
  const launch = { compose: true, processes: { side: echoServer } };
  const dir = folder();
  const services = { web: { ...webService, volumes: ["./www:/www"], environment: { TOKEN: "${TOKEN}" } } };
  commit(dir, {
    ...manifest({ requires: { secrets: ["TOKEN"] }, phases: { launch, test: { actions: [page, host] } } }),
    "compose.yaml": { services },
    "www/page": "first",
  });
  const options = { env: { TOKEN: "a-token-of-some-length" } };
  const { slot, ports } = await up(dir, [], options);
  expect(await (await fetch(`http://127.0.0.1:${ports.web}/page`)).text()).toBe("first");

  expect((await testenv(dir, ["test", "--only", "page"], options)).exitCode).toBe(1);
  write(dir, { "www/page": "second" });
  const { json: result, stderr: all } = await testenvJson(dir, ["test"], options);
  expect([result.verdict, result.slot, result.actions.length], all).toEqual(["pass", slot, 2]);

  expect((await testenv(dir, ["logs"], options)).stdout).toMatch(
    /^web {2}\| .*response:200[\s\S]*^side \| got \/hello/m,
  );
  expect((await testenv(dir, ["logs", "side", "--tail", "1"], options)).stdout).toBe("got /hello");
  const exec = await testenv(dir, ["exec", "web", "sh", "-c", "cat; echo $TOKEN; exit 7"], {
    ...options,
    input: "in ",
  });
  expect(exec.exitCode).toBe(7);
  expect(exec.stdout).toMatch(/^in \S/);
  expect(exec.stdout).not.toContain(options.env.TOKEN);
  expect((await testenv(dir, ["exec", "wbe", "true"], options)).stderr).toContain('did you mean "web"');

  // Without the secret, its value could not be redacted.
  expect(await testenv(dir, ["logs"])).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining("set TOKEN"),
  });

  const down = await testenvJson(dir, ["down"], options);
  expect([down.exitCode, down.json.phases.at(-1).status, await remains(slot)]).toEqual([0, "pass", []]);
  expect(await testenv(dir, ["test"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("testenv up") });
});

test("with two stacks up, a command asks which", async () => {
  const dir = folder(manifest({ phases: { launch: { processes: { api: echoServer } } } }));
  const [first, second] = await Promise.all(["a", "b"].map((name) => up(dir, ["--slot", unique(name)])));
  const { exitCode, stderr } = await testenv(dir, ["down"]);
  expect([exitCode, stderr.includes(first.slot), stderr.includes(second.slot)]).toEqual([2, true, true]);
  expect((await testenv(dir, ["down", "--slot", first.slot])).exitCode).toBe(0);
  expect((await testenvJson(dir, ["test"])).json.slot).toBe(second.slot);
});

test("--keep leaves a failed stack up, also one that failed at launch, and not one that passed", async () => {
  const services = {
    db: { image: "testbox:1", command: "sh -c 'echo cannot start; exit 1'" },
    web: { ...webService, depends_on: { db: { condition: "service_completed_successfully" } } },
  };
  const dir = folder({ ...manifest({ phases: { launch: { compose: true } } }), "compose.yaml": { services } });
  const slot = unique("kept");
  onTestFinished(() => testenv(dir, ["sweep", slot, "--yes"]));
  const failed = await run(dir, ["--keep", "--slot", slot]);
  expect([failed.exitCode, failed.phase("teardown").status]).toEqual([1, "skip"]);
  expect(failed.stderr).toContain(`The stack is up in slot ${slot}`);
  expect((await testenv(dir, ["logs", "db"])).stdout).toBe("cannot start");
  await testenv(dir, ["down"]);
  expect(await remains(slot)).toEqual([]);

  const passed = await run(folder(manifest()), ["--keep"]);
  expect(await remains(passed.result.slot)).toEqual([]);
});

test("a kept stack expires by itself, and its teardown runs", async () => {
  const phases = {
    launch: { processes: { api: { run: "echo $$ > pid; exec sleep 1000" } } },
    teardown: { steps: [{ run: "echo yes > torn" }] },
  };
  const dir = folder(manifest({ phases }));
  const { slot } = await up(dir, ["--keep-for", "0.02"], { env: { ...noEngine, TMPDIR: dir } });
  expect(await written(dir, "torn")).toBe("yes");
  expect(isRunning(Number(await written(dir, "pid")))).toBe(false);
  await expect.poll(() => existsSync(join(dir, `testenv-${slot}`))).toBe(false);
});

test("what a provisioner left writing to our pipes lives on after up", async () => {
  const provisioner = "(while :; do echo tick; echo $$ > ticked; sleep 0.05; done) & echo $! > pid";
  const dir = folder(manifest({ phases: { launch: { provisioner } } }));
  await up(dir);
  // A script's stack cannot be reset, so that is not offered.
  expect((await testenv(dir, ["up"])).stdout).toContain("restart, down");
  for (let tick = 0; tick < 3; tick++) {
    write(dir, { ticked: "" });
    await written(dir, "ticked");
  }
  await testenv(dir, ["down"]);
  expect(isRunning(Number(await written(dir, "pid")))).toBe(false);
});

test("a kept stack is found from another TMPDIR, and down removes one whose TMPDIR was emptied", async () => {
  const dir = stackRepo({ services: { web: webService } });
  const temp = folder();
  const { slot } = await up(dir, ["--keep-for", "2"], { env: { TMPDIR: temp } });
  expect((await testenv(dir, ["test"])).exitCode).toBe(0);
  rmSync(join(temp, `testenv-${slot}`), { recursive: true });
  expect(await testenv(dir, ["test"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("testenv down") });
  expect([(await testenv(dir, ["down"])).exitCode, await remains(slot)]).toEqual([0, []]);
});
