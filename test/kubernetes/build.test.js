import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { faultsOf, run, testenv } from "../support/cli.js";
import { clusterLeftovers, clusterRepo, workload } from "../support/cluster.js";
import { docker } from "../support/docker.js";
import { folder, unique, write } from "../support/repo.js";
import { written } from "../support/traces.js";

const CTR = process.env.TESTENV_NODE_CTR;
const onEngine = (slot) => docker("images", "-q", `testenv.invalid/*:${slot}`);

/** The run's images, and any that only its id still names. Other tests have theirs on the node meanwhile. */
async function onNode(slot) {
  const { stdout } = await execa("sh", ["-c", `${CTR} -n k8s.io images list | tail -n +2`], { lines: true });
  const rows = stdout.map((line) => line.split(/\s+/));
  const tagged = rows.flatMap(([name, , digest]) => (name.startsWith("sha256:") ? [] : digest));
  expect(tagged).not.toEqual([]);
  return rows.flatMap(([name, , digest]) => (name.includes(slot) || !tagged.includes(digest) ? name : []));
}

/** A container of the engine with the node's name, and the node's containerd where ctr looks for it. */
async function startKindNode() {
  const [ctr, , socket] = CTR.split(" ");
  const mounts = [
    `${ctr}:/bin/ctr:ro`,
    `${socket}:/run/containerd/containerd.sock`,
    "/lib:/lib:ro",
    "/lib64:/lib64:ro",
  ];
  const flags = ["-d", "--name=node", "--hostname=node", "--privileged", "--network=none"];
  await docker("run", ...flags, ...mounts.map((it) => `-v${it}`), "testbox:1", "sleep", "inf");
  onTestFinished(() => docker("rm", "-f", "node"));
}

function repo(dockerfile, actions) {
  return clusterRepo([workload("api", "exec sleep 1000", { container: { image: "acme/api" } })[0]], {
    launch: { kubernetes: { build: { "acme/api": "api" } } },
    files: { "api/Dockerfile": dockerfile },
    actions,
  });
}

test("the manifest that init writes for a chart of `helm create` tests the repo's own build, on a node like kind's", async () => {
  const [dir, image] = [folder(), `ghcr.io/${unique("acme")}/site`];
  await execa("helm", ["create", "shop"], { cwd: dir });
  write(dir, {
    "shop/values-ci.yaml": { image: { repository: image, tag: "1", pullPolicy: "Always" }, ingress: { enabled: true } },
    "site/Dockerfile": 'FROM testbox:1\nCOPY index.html /www/\nCMD ["httpd", "-f", "-h", "/www"]',
    "site/index.html": "new",
  });
  await docker("tag", "testbox:1", `${image}:1`);
  onTestFinished(() => docker("rmi", `${image}:1`));
  const options = { env: { TESTENV_NODE_CTR: "" } };
  expect((await testenv(dir, ["init"], options)).all).toMatch(/cannot reach the node node.*TESTENV_NODE_CTR/s);
  expect(parse(readFileSync(join(dir, ".testenv/manifest.yaml"), "utf8")).phases).toMatchObject({
    launch: { kubernetes: { helm: { chart: "shop", values: "shop/values-ci.yaml" }, build: { [image]: "site" } } },
    test: { actions: [{ invoke: { http: "shop/" } }] },
  });

  await startKindNode();
  const ran = await run(dir, [], options);
  expect([ran.exitCode, faultsOf(ran)]).toEqual([0, []]);
  await expect.poll(() => onNode(ran.result.slot)).toEqual([]);
  expect(await onEngine(ran.result.slot)).toBe("");
  expect(await docker("images", "-q", `${image}:1`)).toBe(await docker("images", "-q", "testbox:1"));
});

test("nothing is left after SIGKILL, not even the image that TESTENV_NODE_CTR took to the node", async () => {
  const [slot, tmp] = [unique("held"), folder()];
  const dir = repo("FROM testbox:1", { held: { invoke: { run: "echo > held; exec sleep 1000" } } });
  const child = testenv(dir, ["run", "--slot", slot], { detached: true, env: { TMPDIR: tmp } });
  await written(dir, "held");
  expect([await clusterLeftovers(slot), await onNode(slot)]).toEqual([
    [expect.stringMatching(/^Namespace/), expect.stringMatching(/^Pod/)],
    expect.arrayContaining([expect.stringContaining(slot)]),
  ]);
  // No socket with the user's rights is there to be found.
  expect(readdirSync(tmp)).toEqual([`testenv-${slot}`]);
  process.kill(-child.pid, "SIGKILL");
  await expect.poll(() => readdirSync(tmp), { interval: 300 }).toEqual([]);
  expect([await clusterLeftovers(slot), await onEngine(slot)]).toEqual([[], ""]);
  await expect.poll(() => onNode(slot)).toEqual([]);
});

test("a build that fails is a failure, with its output", async () => {
  const ran = await run(repo("FROM testbox:1\nCOPY compiler /"));
  expect([ran.exitCode, ran.stdout]).toEqual([1, expect.stringMatching(/the build of acme\/api failed.*compiler/s)]);
});
