import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { loadManifest, UsageError, validateManifest } from "../../src/library/index.js";
import { noEngine, testenv } from "../support/cli.js";
import { installPackage } from "../support/consumer.js";
import { folder, manifest, root, unique, write } from "../support/repo.js";
import { isRunning, scratchOf, written } from "../support/traces.js";

const capabilities = { containers: false, egress: false, hardening: false };
const HEAD =
  "apiVersion: testenv/v1\nrepo: shop\nphases:\n  test: { actions: [{ name: a, invoke: { http: web/ } }] }\n";

describe("an outside provider's key", () => {
  const schema = z.strictObject({ sites: z.array(z.string()), size: z.number().default(2) });
  const providers = [{ name: "vm", capabilities, schema }];
  const errors = (launch, given = providers) =>
    validateManifest(`${HEAD}  launch:\n${launch}`, { providers: given }).errors.map(
      ({ line, path, message }) => `${line} ${path}: ${message}`,
    );

  test("holds what its schema gives back, and is unknown without the provider", () => {
    const dir = folder({ ".testenv/manifest.yaml": `${HEAD}  launch: { vm: { sites: [web] } }\n` });
    expect(loadManifest(dir, { providers }).manifest.phases.launch).toEqual({ vm: { sites: ["web"], size: 2 } });
    expect(() => loadManifest(dir)).toThrow('unknown key "vm"');
  });

  test("has its errors at their lines", () => {
    expect(errors("    vm:\n      sites:\n        - web\n        - [no]\n      colour: red\n")).toEqual([
      expect.stringMatching(/^9 phases.launch.vm.sites.1: .*expected string/),
      expect.stringMatching(/^10 phases.launch.vm.colour: .*colour/),
    ]);
  });

  test("is audited as a built-in's is", () => {
    expect(errors("    compose: true\n    vm: { sites: [] }\n")).toEqual([
      expect.stringContaining("7 phases.launch.vm: cannot stand beside compose"),
    ]);
    const egress = "    vm: { sites: [] }\n    egress: { allow: [] }\n";
    expect(errors(egress)).toEqual([expect.stringContaining("egress: needs launch.compose")]);
    expect(errors(egress, [{ name: "vm", capabilities: { ...capabilities, egress: true } }])).toEqual([]);
    const own = {
      services: ({ sites }) => sites,
      audit: ({ at }, findings) => findings.error("conflict", at, "is full"),
    };
    expect(errors("    vm: { sites: [wen] }\n", [{ ...providers[0], ...own }])).toEqual([
      expect.stringMatching(/^4 .*"web" is neither under targets nor a service that the launch starts/),
      "6 phases.launch.vm: is full",
    ]);
  });

  test.each([
    [{ vm: providers[0] }, "must be a list"],
    [[{ capabilities }], "needs a name"],
    [[{ name: "steps", capabilities }], "launch.steps has a meaning"],
    [[{ name: "vm" }], "needs capabilities"],
    [[{ name: "vm", capabilities, schema: { type: "string" } }], "no Standard Schema"],
    [[...providers, ...providers], "the name of an earlier one"],
  ])("is refused when the provider is malformed: %#", (given, message) => {
    expect(() => errors("    vm: 1\n", given)).toThrow(message);
    expect(() => errors("    vm: 1\n", given)).toThrow(UsageError);
  });
});

describe("the example, as its user installs it", () => {
  const SERVER = `node -e 'require("http").createServer((_, to) => to.end("hello")).listen(process.env.PORT)'`;
  const IMPORTS = `import { runManifest } from "@horus/testenv";
    import { assertProviderCompliance, attachStack, deployStack } from "@horus/testenv/testing";
    import { harness } from "./harness.js";
    const providers = [harness.provider];`;

  function project(test = { actions: [{ name: "home", invoke: { http: "web/" }, expect: { contains: "hello" } }] }) {
    const teardown = { steps: [{ run: "echo done >torn-down" }] };
    const dir = folder({
      Procfile: `web: echo $$ >pid; exec ${SERVER}\n`,
      ...manifest({ phases: { launch: { procfile: "Procfile" }, test, teardown } }),
    });
    cpSync(join(root, "examples/procfile-provider"), dir, { recursive: true });
    installPackage(dir);
    const node = (program, env) => {
      write(dir, { "main.js": `${IMPORTS}\n${program}` });
      return execa(process.execPath, ["main.js"], { cwd: dir, env: { ...noEngine, ...env }, reject: false, all: true });
    };
    return { dir, node };
  }

  test("keeps the contract", async () => {
    const { all } = await project().node("console.log((await assertProviderCompliance(harness)).passed.join('\\n'))");
    expect(all.split("\n")).toEqual(
      expect.arrayContaining(["a second run of the repo has a stack of its own", "a failed launch leaves nothing"]),
    );
  });

  test("runs a manifest, with its own guard and variables around commands", async () => {
    const run = 'test "$GUARDED $GIVEN" = "yes $TESTENV_PROJECT"';
    const actions = [
      { name: "home", invoke: { http: "web/" }, expect: { contains: "hello" } },
      { name: "command", invoke: { run } },
    ];
    const { all } = await project({ actions }).node(`
      const wrap = async (program) => ({ ...program, env: { ...program.env, GUARDED: "yes" } });
      const guard = async () => ({ wrap, describe: async () => "guarded", close: async () => {} });
      const mine = { ...harness.provider, guard, environment: ({ project }) => ({ GIVEN: project }) };
      const { verdict, actions } = await runManifest(".", { providers: [mine] });
      console.log(verdict, ...actions.map(({ status }) => status));`);
    expect(all).toBe("pass pass pass");
  });

  test.each([
    ["down", (slot) => ["down", "--slot", slot], 0],
    // With no engine to look at, sweep removes what is on this machine and then says that it could not see all.
    ["sweep", (slot) => ["sweep", slot, "--yes"], 3],
  ])("is removed by %s, which does not have its code", async (command, args, exitCode) => {
    const [{ dir, node }, env] = [project(), unique("kept")];
    const { all } = await node(`
      const stack = await deployStack({ dir: ".", env: "${env}", providers });
      const again = await attachStack(stack.env, { providers });
      console.log(await (await fetch(again.url("web"))).text(), (await again.assertLive("web")).status);
      for (const handle of [again, stack]) await handle[Symbol.asyncDispose]();`);
    expect(all).toBe("hello running");
    const pid = Number(await written(dir, "pid"));
    const logs = await testenv(dir, ["logs", "--slot", env], { env: noEngine });
    expect([logs.exitCode, logs.stderr]).toEqual([2, expect.stringContaining("only the provider procfile can reach")]);

    expect(await testenv(dir, args(env), { env: noEngine })).toMatchObject({ exitCode });
    expect([isRunning(pid), existsSync(scratchOf(env))]).toEqual([false, false]);
    if (command === "down") expect(await written(dir, "torn-down")).toBe("done");
  });

  test("is removed by the watchdog when its owner is killed, teardown steps and all", async () => {
    const { dir, node } = project();
    // Out of sight of other tests' runs, which would sweep it first.
    const TMPDIR = folder();
    const program = `const { env } = await deployStack({ dir: ".", providers });
      process.stdout.write(env, () => process.kill(process.pid, "SIGKILL"));`;
    const { stdout: slot } = await node(program, { TMPDIR });
    const pid = Number(await written(dir, "pid"));
    expect(await written(dir, "torn-down")).toBe("done");
    await expect.poll(() => [isRunning(pid), existsSync(join(TMPDIR, `testenv-${slot}`))]).toEqual([false, false]);
  });
});
