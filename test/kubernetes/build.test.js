import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { storesOf } from "../../src/platforms/kubernetes/images.js";
import { faultsOf, run, testenvJson } from "../support/cli.js";
import { clusterRepo, workload } from "../support/cluster.js";
import { docker } from "../support/docker.js";
import { unique } from "../support/repo.js";

const CTR = process.env.TESTENV_NODE_CTR;
const onNode = async () => (await execa("sh", ["-c", `${CTR} -n k8s.io images list -q`])).stdout;

function repo(image, dockerfile = "FROM testbox:1\nRUN echo new >/www/version", launch = {}) {
  return clusterRepo(workload("api", undefined, { container: { image, imagePullPolicy: "Always" } }), {
    launch: { kubernetes: { build: { [image]: "api" } }, ...launch },
    files: { "api/Dockerfile": dockerfile },
    actions: {
      version: { invoke: { http: "api/version" }, expect: { contains: "new" } },
      ...(launch.hardening && {
        hardened: {
          invoke: { service: "api", run: "! touch /x && touch /tmp/x && grep -E 'CapBnd|NoNewPrivs' /proc/1/status" },
          expect: { matches: "CapBnd:\\s+0{16}\\s+NoNewPrivs:\\s+1" },
        },
      }),
    },
  });
}

test("the run's build takes the image's place, hardened; the user's tag stays, and nothing is left", async () => {
  const image = `acme/${unique("api")}:1`;
  await docker("tag", "testbox:1", image);
  onTestFinished(() => docker("rmi", image));
  const before = await onNode();
  const hardening = {
    memory: "64m",
    ephemeralStorage: "64m",
    dropCapabilities: true,
    noNewPrivileges: true,
    readOnlyRoot: true,
  };
  const ran = await run(repo(image, undefined, { hardening }));
  expect([ran.exitCode, faultsOf(ran)]).toEqual([0, []]);
  expect([await onNode(), await docker("images", "-q", `testenv.invalid/*:${ran.result.slot}`)]).toEqual([before, ""]);
  expect(await docker("images", "-q", image)).toBe(await docker("images", "-q", "testbox:1"));
});

test("a node that is a container of the engine, as kind's is, needs no setting; any other is refused", async () => {
  const [dir, options] = [repo("acme/api"), { env: { TESTENV_NODE_CTR: "" } }];
  expect((await testenvJson(dir, ["plan"], options)).json.refusals).toMatchObject([
    {
      message: expect.stringContaining("cannot reach the node node"),
      help: expect.stringContaining("TESTENV_NODE_CTR"),
    },
  ]);

  // It has the node's name, and the node's containerd where ctr looks for it.
  const [ctr, , socket] = CTR.split(" ");
  const mounts = [
    `${ctr}:/bin/ctr:ro`,
    `${socket}:/run/containerd/containerd.sock`,
    "/lib:/lib:ro",
    "/lib64:/lib64:ro",
  ];
  const flags = [
    "-d",
    "--name=node",
    "--hostname=node",
    "--privileged",
    "--network=none",
    ...mounts.map((it) => `-v${it}`),
  ];
  await docker("run", ...flags, "testbox:1", "sleep", "inf");
  onTestFinished(() => docker("rm", "-f", "node"));
  const before = await onNode();
  const ran = await run(dir, [], options);
  expect([ran.exitCode, faultsOf(ran), await onNode()]).toEqual([0, [], before]);
});

test("a build that fails is a failure, with its output", async () => {
  const ran = await run(repo("acme/api", "FROM testbox:1\nRUN echo no compiler && false"));
  expect([ran.exitCode, ran.stdout]).toEqual([1, expect.stringMatching(/the build of acme\/api failed.*no compiler/s)]);
});

test.each([
  ["docker-desktop", "docker://28", { engineName: "docker-desktop" }, []],
  ["minikube", "docker://28", { isContainer: true }, ['docker save "$1" | docker exec -i minikube docker load']],
  ["vm", "containerd://2", { profile: "dev" }, ['docker save "$1" | minikube --profile dev image load -']],
  ["lima-rancher-desktop", "containerd://2", { engineName: "lima-rancher-desktop" }, undefined],
])("the way to the node %s on %s", (name, containerRuntimeVersion, { profile, ...seen }, loads) => {
  const labels = profile && { "minikube.k8s.io/name": profile };
  const node = { metadata: { name, labels }, status: { nodeInfo: { containerRuntimeVersion } } };
  expect(storesOf(node, { engineName: "laptop", ...seen })?.map(({ load }) => load)).toEqual(loads);
});
