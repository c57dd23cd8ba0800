import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, test } from "vitest";
import { run } from "../support/cli.js";
import { apply, clusterLeftovers, clusterRepo, job, kubectl, workload } from "../support/cluster.js";
import { unique } from "../support/repo.js";
import { stoppedAt } from "../support/stack.js";

// A registry that has no image, and is overloaded when it is asked for one named "busy".
const registry = createServer(({ url }, response) => response.writeHead(url.includes("busy") ? 503 : 404).end());
await once(registry.listen(0, "127.0.0.1"), "listening");
afterAll(() => registry.close());
const from = (name) => ({ container: { image: `127.0.0.1:${registry.address().port}/${name}:1` } });

// A policy that refuses one ConfigMap, and says who asked for it.
const [policy, banned] = [unique("policy"), unique("banned")];
const admission = (kind, spec) => ({
  apiVersion: "admissionregistration.k8s.io/v1",
  kind,
  metadata: { name: policy },
  spec,
});
await apply([
  admission("ValidatingAdmissionPolicy", {
    matchConstraints: {
      resourceRules: [
        {
          apiGroups: [""],
          apiVersions: ["v1"],
          operations: ["CREATE"],
          resources: ["configmaps"],
          resourceNames: [banned],
        },
      ],
    },
    validations: [{ expression: "false", messageExpression: "'not for ' + request.userInfo.username" }],
  }),
  admission("ValidatingAdmissionPolicyBinding", { policyName: policy, validationActions: ["Deny"] }),
]);
afterAll(() => kubectl("delete", "validatingadmissionpolicies,validatingadmissionpolicybindings", policy));

const api = (script, more) => workload("api", script, more);
const POD = String.raw`service api \(pod api-[\w-]+\)`;
const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "none" }, spec: { hard: { pods: "0" } } };

const CASES = {
  "an image that does not exist": [
    api("true", from("gone")),
    "fail",
    `${POD} cannot get the image .*gone:1.*not found`,
  ],
  "a registry that is down": [api("true", from("busy")), "error", `${POD} cannot get the image .*503`],
  "a crash loop": [
    api("echo no settings; exit 3"),
    "fail",
    `${POD} keeps crashing \\(CrashLoopBackOff\\): it exited with code 3`,
    "no settings",
  ],
  "too little memory": [
    api("echo hungry; exec tail /dev/zero", { container: { resources: { limits: { memory: "24Mi" } } } }),
    "fail",
    `${POD} ran out of memory \\(OOMKilled; its limit is 24Mi\\)`,
    "hungry",
  ],
  "a pod that fits no node": [
    api("true", { container: { resources: { requests: { cpu: "999" } } } }),
    "fail",
    `${POD} is unschedulable: .*Insufficient cpu`,
  ],
  "a failed Job": [
    [job("api", "echo bad column; exit 5")],
    "fail",
    `${POD} is a Job that failed .*: it exited with code 5`,
    "bad column",
  ],
  "a missing Secret": [
    api("true", { container: { envFrom: [{ secretRef: { name: "keys" } }] } }),
    "fail",
    `${POD} cannot start .*secret "keys" not found`,
  ],
  "a missing ConfigMap": [
    api("true", {
      container: { volumeMounts: [{ name: "v", mountPath: "/v" }] },
      pod: { volumes: [{ name: "v", configMap: { name: "conf" } }] },
    }),
    "fail",
    `${POD} cannot start .*configmap "conf" not found`,
  ],
  "pods that are denied": [[quota, ...api("true")], "fail", "service api is denied its pods: exceeded quota: none"],
  "a right that the run's identity is denied": [
    [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: banned } }],
    "fail",
    `the cluster refused ConfigMap/${banned}: .*not for system:serviceaccount:\\S+-test-\\w+:testenv-run$`,
  ],
  "a misspelt field": [
    api("true", { container: { evn: [] } }),
    "fail",
    'the cluster refused Deployment/api: .*unknown field ".*evn"',
  ],
};

// The timeout is longer than a test's, so each passes only if the run gives up by itself.
test.concurrent.for(Object.keys(CASES))("%s is named at once", async (name, { expect, onTestFinished }) => {
  const [objects, status, error, log] = CASES[name];
  const ran = await run(clusterRepo(objects, { phases: { await_ready: { timeout: 600 } }, cleanup: onTestFinished }));
  expect(stoppedAt(ran)).toMatchObject({ status, error: expect.stringMatching(new RegExp(`^${error}`)) });
  if (log) expect(stoppedAt(ran).logTail.text).toContain(log);
  expect(await clusterLeftovers(ran.result.slot)).toEqual([]);
});
