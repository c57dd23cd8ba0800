import { existsSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { bundle, run, testenv, testenvJson } from "../../support/cli.js";
import { docker, startLive } from "../../support/docker.js";
import { PLAIN_USER, testenvAsPlainUser } from "../../support/plain-user.js";
import { commit, folder, git, manifest, unique, write } from "../../support/repo.js";
import { box } from "../../support/stack.js";
import { remains, written } from "../../support/traces.js";

const IDLE = "exec sleep 600";
const LISTING = "find . -name .git -prune -o -name .testenv -prune -o -type f -print | sort | xargs";

/** These files have holes, so they make their folders large at no cost. */
function enlarge(dir, ...names) {
  for (const name of names) {
    write(dir, { [name]: "" });
    truncateSync(join(dir, name), 250e6);
  }
}

const bind = (source, target, more) => ({ type: "bind", source, target, bind: { propagation: "rprivate" }, ...more });
const inside = (service, run) => ({ name: run.slice(0, 60), invoke: { service, run: `set -ex; ${run}` } });
const onHost = (run) => ({ name: run.slice(0, 60), invoke: { run } });
const launching = (actions, compose = true) => manifest({ phases: { launch: { compose }, test: { actions } } });

test.each([
  ["overlay", []],
  // From a user namespace of its own, a process cannot look into a container.
  ["copy", ["unshare", "-r"]],
])("a large bind behaves the same as %s", async (means, wrapper) => {
  const dir = join(folder(), "a, b: c");
  const services = {
    web: box(IDLE, { working_dir: "/app", volumes: [bind(".", "/app"), "/app/vendor/hidden"] }),
    part: box(IDLE, {
      user: "4321",
      volumes: [bind("./lib", "/lib2"), bind("./model.bin", "/model"), bind("./lib/a/x.js", "/x", { read_only: true })],
    }),
  };
  const actions = [
    inside("web", `test $(grep -c ' /app .*metacopy=on' /proc/self/mountinfo) = ${means === "copy" ? 0 : 1}`),
    inside("web", `test "$(${LISTING})" = "$(cat expected.txt)"`),
    inside(
      "web",
      "echo new >lib/a/x.js; echo new >lib/b/y.js; chmod 666 lib/b/y.js; mv lib/b lib/c; echo new >model.bin",
    ),
    inside("part", "grep new /x; grep new /model; grep new /lib2/c/y.js; echo mine >/lib2/c/y.js; ! touch /lib2/c/no"),
    inside(
      "web",
      "grep mine lib/c/y.js; grep old dist/old.js; grep one node_modules/a/index.js; test ! -e node_modules/a/more.js",
    ),
    onHost("rm -r dist && mkdir dist && echo built >dist/new.js && echo more >node_modules/a/more.js"),
    inside(
      "web",
      'test "$(ls dist)" = new.js; grep built dist/new.js; grep more node_modules/a/more.js; test ! -e dist/old.js',
    ),
    {
      ...onHost(
        `docker compose run --rm web sh -c 'echo "<testsuite><testcase name=\\"t\\"/></testsuite>" >node/junit.xml'`,
      ),
      junit: "node/junit.xml",
    },
    inside("web", "mv node_modules elsewhere; rm -r elsewhere node; test ! -e node_modules"),
  ];
  const large = ["dist/big", "lib/b/big", "model.bin", "node/big", "node_modules/big", "vendor/big"];
  const small = [".gitignore", "compose.yaml", "expected.txt", "dist/old.js", "lib/a/x.js", "lib/b/y.js", "node/z.js"];
  const expected = [...large, ...small, "node_modules/a/index.js"].map((name) => `./${name}`).sort();
  commit(dir, {
    ...Object.fromEntries(small.map((name) => [name, "old"])),
    "compose.yaml": { services },
    ".gitignore": "dist\nnode_modules\nvendor\n*.sqlite\npg\n",
    "expected.txt": expected.join(" "),
    ...Object.fromEntries(["lib/b/big", "model.bin", "node/big"].map((name) => [name, ""])),
    ...launching(actions),
  });
  enlarge(dir, ...large);
  const data = ["lib/real.sqlite", "lib/pg/PG_VERSION", "vendor/hidden/secret"];
  write(dir, { ...Object.fromEntries(data.map((name) => [name, "customer"])), "node_modules/a/index.js": "one" });

  const [file, ...args] = [...wrapper, process.execPath, bundle, "run", "--json"];
  const { stdout, stderr } = await execa(file, args, { cwd: dir, reject: false });
  const result = JSON.parse(stdout);
  expect(result.verdict, stderr + JSON.stringify(result.actions.find(({ status }) => status !== "pass"))).toBe("pass");
  expect(stderr.includes("copying all of ., since it cannot be overlaid")).toBe(means === "copy");
  expect(git(dir, "status", "--short").split("\n")).toEqual([
    " M lib/b/big",
    " M model.bin",
    " M node/big",
    "?? node/junit.xml",
  ]);
  expect([...data, "node_modules/a/index.js"].map((name) => readFileSync(join(dir, name), "utf8"))).toEqual([
    ...data.map(() => "customer"),
    "one",
  ]);
  expect(await remains(result.slot)).toEqual([]);
});

test("a kept stack gets each kind of edit to what it has read through an overlay, and no new data", async () => {
  const dir = folder();
  const names = ["edited", "saved", "removed", "remade/old", "swapped/old", "kind"].map((name) => `src/${name}.js`);
  commit(dir, {
    "compose.yaml": { services: { web: box(IDLE, { volumes: [".:/app"] }) } },
    ".gitignore": "*.sqlite\nignored.js\n",
    ...Object.fromEntries([...names, "src/big"].map((name) => [name, "old"])),
    ...launching([inside("web", "true")]),
  });
  write(dir, { "src/ignored.js": "old", "next/new.js": "new" });
  enlarge(dir, "src/big");
  const { slot } = (await testenvJson(dir, ["up"])).json;
  onTestFinished(() => testenv(dir, ["sweep", slot, "--yes"]));
  const asked = [...names, "src/ignored.js", "src/added.js", "src/remade/new.js"].join(" ");
  const look = async () => {
    const script = `cd /app; for f in $(find src -type f ! -name big) ${asked}; do grep -sH . $f; done | sort -u | xargs`;
    return (await testenv(dir, ["exec", "web", "sh", "-c", script])).stdout.replaceAll("src/", "");
  };
  await testenv(dir, ["exec", "web", "sh", "-c", "echo own >/app/src/own.txt"]);
  expect(await look()).toContain("ignored.js:old kind.js:old own.txt:own remade/old.js:old");

  for (const name of ["removed.js", "ignored.js", "remade", "kind.js"])
    rmSync(join(dir, "src", name), { recursive: true });
  write(dir, { "src/edited.js": "new", "src/tmp": "new", "src/added.js": "new", "src/remade/new.js": "new" });
  write(dir, { "src/kind.js/in.js": "new", "src/live.sqlite": "customer" });
  renameSync(join(dir, "src/tmp"), join(dir, "src/saved.js"));
  renameSync(join(dir, "src/swapped"), join(dir, "before"));
  renameSync(join(dir, "next"), join(dir, "src/swapped"));
  const tested = await testenv(dir, ["test"]);
  expect(tested.exitCode, tested.all).toBe(0);
  expect(await look()).toBe(
    "added.js:new edited.js:new kind.js/in.js:new own.txt:own remade/new.js:new saved.js:new swapped/new.js:new",
  );
  expect(readFileSync(join(dir, "src/edited.js"), "utf8")).toBe("new");

  await docker(
    "kill",
    await docker("ps", "-qf", `label=dev.testenv.slot=${slot}`, "-f", "label=dev.testenv.role=overlay"),
  );
  const lost = await testenv(dir, ["test"]);
  expect([lost.exitCode, lost.all]).toEqual([0, expect.stringMatching(/relaunching.*held its overlay has ended/)]);
  await testenv(dir, ["down"]);
  expect(await remains(slot)).toEqual([]);
});

test("a file that the stack read, and that went while its folder was still being listed, does not stay", async () => {
  const [dir, tools, mark] = [folder(), folder(), unique("mark")];
  commit(dir, {
    "compose.yaml": { services: { web: box(IDLE, { volumes: [".:/app"], labels: [mark] }) } },
    ".gitignore": "gone.js\n",
    ...{ "src/big": "", "src/lib/kept.js": "" },
    ...launching([inside("web", "test -e /app/src/lib/kept.js; test ! -e /app/src/lib/gone.js")]),
  });
  write(dir, { "src/lib/gone.js": "old" });
  enlarge(dir, "src/big");
  const slowFind = `#!/bin/sh
for word; do [ "$last" != -fprintf ] || listing=$word; last=$word; done
if [ -n "$listing" ]; then
  echo >"$listing"
  until docker exec "$(docker ps -qf label=${mark})" cat /app/src/lib/gone.js; do sleep 0.1; done
  rm '${dir}/src/lib/gone.js'
fi
exec /usr/bin/find "$@"`;
  writeFileSync(join(tools, "find"), slowFind, { mode: 0o755 });
  const { slot } = (await testenvJson(dir, ["up"], { env: { PATH: `${tools}:${process.env.PATH}` } })).json;
  onTestFinished(() => testenv(dir, ["sweep", slot, "--yes"]));
  const tested = await testenv(dir, ["test"]);
  expect(tested.exitCode, tested.all).toBe(0);
});

test("what the live stack writes during a run stays out of sight, and nothing outlives kill -9", async () => {
  const dir = folder();
  const slot = unique("s");
  commit(dir, {
    "compose.yaml": { name: unique("live"), services: { web: box(IDLE, { volumes: [".:/app"] }) } },
    ".gitignore": "node_modules\n",
    "public/big": "",
    ...launching([onHost("echo >started; exec sleep 600")]),
  });
  enlarge(dir, "public/big", "node_modules/big");
  const compose = await startLive(dir);
  const running = testenv(dir, ["run", "--slot", slot]);
  await written(dir, "started");
  await compose("exec", "web", "sh", "-c", "cd /app; echo customer | tee upload.png public/upload.png");
  const web = await docker("ps", "-qf", `label=dev.testenv.slot=${slot}`, "-f", "label=com.docker.compose.service");
  const seen = await docker("exec", web, "sh", "-c", `cd /app; grep -c metacopy=on /proc/self/mountinfo; ${LISTING}`);
  await compose("exec", "web", "rm", "/app/upload.png", "/app/public/upload.png");
  running.kill("SIGKILL");
  expect(seen).toBe("1\n./.gitignore ./compose.yaml ./node_modules/big ./public/big");
  await expect.poll(() => remains(slot)).toEqual([]);
  expect(existsSync(join(dir, "node_modules/big"))).toBe(true);
});

test("the search of live data reads only what is new in an overlaid folder, and finds a leak there", async () => {
  const dir = folder();
  const leak = onHost("echo {slot} >node_modules/a/leak");
  const teardown = { isolationChecks: { liveDataTestArtifactsZero: true } };
  commit(dir, {
    "compose.yaml": { name: unique("live"), services: { web: box(IDLE, { volumes: [".:/app"] }) } },
    ".gitignore": "node_modules\n",
    ...manifest({ phases: { launch: { compose: true }, test: { actions: [leak] }, teardown } }),
  });
  enlarge(dir, "node_modules/a/big");
  await startLive(dir);
  const { status, detail } = (await run(dir)).check("liveDataTestArtifactsZero");
  expect([status, detail]).toEqual([
    "fail",
    expect.stringMatching(/ files, [\d.]+ kB\) holds "\w+" in node_modules\/a\/leak/),
  ]);
});

test("for a user who is not root, a large folder of another user's is overlaid with its owner", async () => {
  const check = "grep metacopy=on /proc/self/mountinfo; test $(stat -c %u node_modules) = 4321; touch node_modules/new";
  const dir = folder({
    "compose.yaml": { services: { web: box(IDLE, { user: "4321", working_dir: "/app", volumes: [".:/app"] }) } },
    ...launching([inside("web", check)]),
  });
  enlarge(dir, "node_modules/big");
  const asRoot = (script) =>
    docker("run", "--rm", "--network=none", "-v", `${dir}:/repo`, "testbox:1", "sh", "-c", script);
  await asRoot(`chmod 755 /repo; chown -R ${PLAIN_USER} /repo; chown -R 4321 /repo/node_modules`);
  onTestFinished(() => asRoot("rm -r /repo/node_modules"));

  const slot = unique("s");
  const { exitCode, all } = await testenvAsPlainUser(dir, ["run", "--slot", slot]);
  expect([exitCode, existsSync(join(dir, "node_modules/new")), await remains(slot)], all).toEqual([0, false, []]);
});

test("a checkpoint and a reset put back what the stack did to an overlaid folder", async () => {
  const volumes = ["./app:/app"];
  const services = {
    seed: box("cd /app/lib; cat /proc/sys/kernel/random/uuid >id.js; echo seeded >a.js; rm b.js", { volumes }),
    web: box(IDLE, { volumes, depends_on: { seed: { condition: "service_completed_successfully" } } }),
  };
  const isSeeded =
    "grep metacopy=on /proc/self/mountinfo; cd /app/lib; grep seeded a.js; test \"$(ls | xargs)\" = 'a.js big c.js id.js'";
  const actions = [
    inside("web", `${isSeeded}; echo spoilt >a.js; rm c.js; touch d.js`),
    { ...inside("web", isSeeded), name: "after a reset", reset: true },
  ];
  const dir = folder();
  commit(dir, {
    "compose.yaml": { services },
    ...Object.fromEntries(["a.js", "b.js", "c.js", "big"].map((name) => [`app/lib/${name}`, "old"])),
    ...manifest({ phases: { launch: { compose: true, checkpoint: { key: ["app/lib/*.js"] } }, test: { actions } } }),
  });
  enlarge(dir, "app/lib/big");
  const env = { TESTENV_CHECKPOINTS: folder() };
  for (const status of ["saved", "restored"]) {
    const { result, all } = await run(dir, [], { env });
    expect([result.verdict, result.checkpoint.status], all).toEqual(["pass", status]);
  }
});
