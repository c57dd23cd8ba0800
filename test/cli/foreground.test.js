import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testenv, testenvJson } from "../support/cli.js";
import { docker, leftovers } from "../support/docker.js";
import { folder, manifest, unique } from "../support/repo.js";
import { box, webService } from "../support/stack.js";
import { inTerminal } from "../support/terminal.js";

const unlaunched = (more) => folder(manifest(more));

test("with no manifest, the command runs in the caller's folder once a slow service listens", async () => {
  const slow = box("sleep 4; exec httpd -f -p 80 -h /www", { ports: ["80"] });
  const dir = folder({ "compose.yaml": { services: { web: slow } }, "tests/.keep": "" });
  const script = "pwd; curl -fsS localhost:$TESTENV_PORT_WEB/health";
  const { exitCode, stdout, stderr } = await testenv(join(dir, "tests"), ["run", "--", "sh", "-c", script]);
  expect(stdout).toBe(`${dir}/tests\nok`);
  expect(exitCode).toBe(0);
  expect(await leftovers(/slot (\w+)/.exec(stderr)[1])).toEqual([]);
});

test("its words stay text, it reads stdin, and it replaces the actions but not the hooks", async () => {
  const actions = [{ name: "own", invoke: { run: "touch own" } }];
  const dir = unlaunched({ phases: { test: { before: [{ run: "touch before" }], actions } } });
  const words = ["{slot}", "$HOME", "a b", "--json", "'"];
  const args = ["run", "--", "sh", "-c", 'cat; printf "%s\\n" "$@"', "sh", ...words];
  expect((await testenv(dir, args, { input: "typed\n" })).stdout).toBe(["typed", ...words].join("\n"));
  expect(["before", "own"].map((name) => existsSync(join(dir, name)))).toEqual([true, false]);
});

test("a failing command fails the run with its code, and a secret in its output is redacted", async () => {
  const dir = unlaunched({ requires: { secrets: ["TOKEN"] } });
  const options = { env: { TOKEN: "hunter2-hunter2" } };
  const { exitCode, json, all } = await testenvJson(dir, ["run", "--", "sh", "-c", "echo is $TOKEN; exit 7"], options);
  expect([exitCode, json.verdict, json.actions[0].reason]).toEqual([1, "fail", expect.stringContaining("exit code 7")]);
  expect(json.selection.only).toEqual([json.actions[0].name]);
  expect(all).toContain("is [redacted");
  expect(all).not.toContain("hunter2");
});

test("the command gets the signal that testenv got", async () => {
  const dir = unlaunched();
  const script = "trap 'echo INT >heard; exit' INT; touch started; while :; do sleep 0.05; done";
  const running = testenv(dir, ["run", "--", "sh", "-c", script]);
  await expect.poll(() => existsSync(join(dir, "started"))).toBe(true);
  running.kill("SIGINT");
  expect((await running).exitCode).toBe(130);
  expect(readFileSync(join(dir, "heard"), "utf8")).toBe("INT\n");
});

test("in a terminal the command has that terminal, and may take Ctrl-C for itself", async () => {
  const script =
    'trap "echo caught" INT; [ -t 1 ] && echo ready >/dev/tty; until read -r it; do :; done; echo "got $it"';
  const { child, shows } = inTerminal(unlaunched(), ["run", "--", "sh", "-c", script]);
  await shows("ready\r");
  child.stdin.write("\u0003");
  await shows("caught\r");
  child.stdin.write("more\n");
  await shows("got more");
  expect((await child).exitCode).toBe(0);
});

test("in a terminal, Ctrl-C that ends the command interrupts the run", async () => {
  const { child, shows } = inTerminal(unlaunched(), ["run", "--", "sh", "-c", "echo ready; exec sleep 100"]);
  await shows("ready\r");
  child.stdin.write("\u0003");
  expect((await child).exitCode).toBe(130);
});

test("up, test -- COMMAND and down need no manifest", async () => {
  const dir = folder({ "compose.yaml": { services: { web: webService } } });
  onTestFinished(() => testenv(dir, ["down"]));
  const { slot } = (await testenvJson(dir, ["up"])).json;
  const tested = await testenv(dir, ["test", "--", "sh", "-c", "curl -fsS localhost:$TESTENV_PORT_WEB/health"]);
  expect([tested.exitCode, tested.stdout]).toEqual([0, "ok"]);
  expect((await testenv(dir, ["down"])).exitCode).toBe(0);
  expect(await leftovers(slot)).toEqual([]);
});

test("a refusal with no manifest says how to get one", async () => {
  const dir = folder({ "compose.yaml": { services: { web: { ...webService, privileged: true } } } });
  const { exitCode, stderr } = await testenv(dir, ["run", "--", "true"]);
  expect(exitCode).toBe(1);
  expect(stderr).toContain("`testenv init --no-workflow` writes a manifest");
  expect(stderr).not.toContain("inline.json");
});

test.each([
  [["run", "--"], "a command must follow --"],
  [["run", "--only", "a", "--", "true"], "--only chooses among the manifest's actions"],
  [["run", "--", "true"], "has neither .testenv/manifest.yaml nor a compose file"],
])("%j is a usage error", async (args, message) => {
  expect(await testenv(folder(), args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test.each([[["run", "--", "true"]], [["init"]]])("%j names a compose file that lies a folder down", async (args) => {
  const dir = folder({ "infra/compose.ci.yaml": "", "infra/compose.yaml": "", Makefile: "" });
  expect((await testenv(dir, args)).stderr).toContain("testenv init --compose infra/compose.yaml");
});

test("a refused call names the flag that allows it, and no manifest that is not there", async () => {
  const dir = folder({ "compose.yaml": { services: { web: webService } } });
  const volume = await docker("volume", "create", unique("other"));
  onTestFinished(() => docker("volume", "rm", "-f", volume));
  const refused = await testenv(dir, ["run", "--", "docker", "volume", "rm", volume]);
  expect([refused.exitCode, refused.stderr]).toEqual([1, expect.stringContaining("is --no-isolate")]);
  expect(refused.stderr).not.toContain("inline.json");
  expect((await testenv(dir, ["run", "--no-isolate", "--", "docker", "volume", "rm", volume])).stdout).toBe(volume);
});
