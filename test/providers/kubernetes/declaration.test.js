import { expect, test } from "vitest";
import { testenvJson } from "../../support/cli.js";
import { folder } from "../../support/repo.js";

async function errors(launch, live) {
  const text = `apiVersion: testenv/v1
repo: shop
live: ${live}
phases:
  test: { actions: [{ name: ok, invoke: { run: "true" } }] }
  launch:
${launch}`;
  const { json } = await testenvJson(folder({ ".testenv/manifest.yaml": text }), ["validate"]);
  return json.errors.map(({ line, message }) => `${line}: ${message}`);
}

test("validate says at its line what Kubernetes cannot honour, and why", async () => {
  const launch = `    hardening: { pids: 10, ephemeralStorage: 1g }
    kubernetes:
      manifests: k8s
      helm: { chart: ., set: { "env[0].value": x, 'a.b\\.c': y } }
    egress: { allow: [api.example] }
    checkpoint: true
    reset: { restart: [api] }`;
  expect(await errors(launch, "{ project: shop }")).toEqual([
    "3: does not apply to launch.kubernetes: it names a Compose project; write live.namespace",
    expect.stringMatching(/^7: does not apply to launch.kubernetes: a pod cannot ask for a process limit/),
    "10: cannot stand beside manifests: a stack has one source; keep one",
    expect.stringMatching(/^10: must be a path .* set the whole list$/),
    expect.stringMatching(/^11: does not apply to launch.kubernetes: .* only `allow: \[\]` can be enforced$/),
    "12: needs launch.compose: no other provider can save a stack's data",
    expect.stringMatching(/^13: does not apply to launch.kubernetes: /),
  ]);
  expect(await errors("    kubernetes: { context: x }", "{ namespace: Shop }")).toEqual([
    expect.stringMatching(/^3: must be the name of a namespace/),
    "7: needs one of manifests, kustomize or helm",
  ]);
});

test("what only Kubernetes has is refused under Compose", async () => {
  expect(await errors("    compose: true\n    hardening: { ephemeralStorage: 1g }", "{ namespace: shop }")).toEqual([
    "3: applies only to launch.kubernetes",
    "8: applies only to launch.kubernetes",
  ]);
});
