import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Clusters } from "../../src/platforms/kubernetes/cluster.js";
import { namespaceOf } from "../../src/platforms/kubernetes/names.js";
import { validate } from "../../src/providers/kubernetes/validation.js";
import { faultsOf, run } from "../support/cli.js";
import { api, clusterRepo, job, liveNamespace } from "../support/cluster.js";
import { unique } from "../support/repo.js";

const service = (name, port, spec) => ({
  apiVersion: "v1",
  kind: "Service",
  metadata: { name },
  spec: { type: "NodePort", ports: [{ port: 8080, ...port }], ...spec },
});
const ingress = (name, path) => ({
  apiVersion: "networking.k8s.io/v1",
  kind: "Ingress",
  metadata: { name },
  spec: {
    rules: [
      {
        host: "shop.example",
        http: { paths: [{ path: "/", backend: { service: { name: "web", port: { number: 8080 } } }, ...path }] },
      },
    ],
  },
});
const valid = ingress("web", { pathType: "Prefix" });

const cleanups = [];
let live, nodePort, clusterIP;
beforeAll(async () => {
  live = await liveNamespace([service("web"), valid], { cleanup: (it) => cleanups.push(it) });
  const { spec } = await api(`/api/v1/namespaces/${live}/services/web`);
  [nodePort, clusterIP] = [spec.ports[0].nodePort, spec.clusterIP];
});
afterAll(() => Promise.all(cleanups.map((cleanup) => cleanup())));

test("what the copy leaves out or changes fails the launch if the cluster would refuse it", async () => {
  const ports = [{ containerPort: 80, hostPort: 70000 }];
  const ran = await run(
    clusterRepo([
      ingress("untyped"),
      ingress("misspelt", { pathTyp: "Prefix" }),
      service("inner", { nodePort: 30017 }, { type: "ClusterIP" }),
      service("taken", { nodePort }, { externalTrafficPolicy: "Near" }),
      job("wide", "true", { spec: { suspend: true }, container: { ports } }),
      service("low", { nodePort: 80 }),
      service("twin", { nodePort }),
    ]),
  );
  const refused = (name, why) => expect.stringMatching(`^the cluster would refuse ${name}: .*${why}`);
  expect([ran.exitCode, ran.phase("launch").status]).toEqual([1, "fail"]);
  expect(ran.phase("launch").error.split("\n")).toEqual([
    refused("Ingress/untyped", "pathType must be specified"),
    refused("Ingress/misspelt", 'unknown field ".*pathTyp"'),
    refused("Service/inner", "nodePort: Forbidden"),
    refused("Service/taken", 'externalTrafficPolicy: Unsupported value: "Near"'),
    refused("Job/wide", "hostPort: Invalid value: 70000"),
    refused("Service/low", "the node port 80 is not in the range 30000-32767"),
    refused("Service/twin", `the node port ${nodePort} is also that of Service/taken`),
  ]);
});

test("a node port, an address and a host that the live stack holds do not, nor does a kind that the cluster lacks", async () => {
  const monitor = { apiVersion: "monitoring.coreos.com/v1", kind: "ServiceMonitor", metadata: { name: "web" } };
  const objects = [service("web", { nodePort }, { clusterIP }), valid, monitor];
  const ran = await run(clusterRepo(objects, { live: { namespace: live } }));
  expect([ran.exitCode, faultsOf(ran), ran.check("liveStackUnmodified").status]).toEqual([0, [], "pass"]);
});

test("an object that the user may not create is not judged", async () => {
  const clusters = new Clusters(process.env);
  onTestFinished(() => clusters.close());
  const cluster = await clusters.choose();
  const context = { place: { repo: "shop", slot: unique("s") } };
  await liveNamespace([], { name: namespaceOf(context.place) });
  const objects = [ingress("untyped"), service("low", { nodePort: 80 })];
  await expect(validate(context, cluster, objects)).rejects.toThrow(/Ingress\/untyped.*\n.*Service\/low/);
  const powerless = { api: cluster.api.as("nobody"), kinds: () => cluster.kinds() };
  await expect(validate(context, powerless, objects)).resolves.toBeUndefined();
});
