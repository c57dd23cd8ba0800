import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { clusterLeftovers, clusterRepo, workload } from "../support/cluster.js";
import { stoppedAt } from "../support/stack.js";

// The contract suite has the other side: a cluster that enforces the policy.
test.each([
  ["realbox:1", "fail", /cannot be enforced on this cluster: .* a pod still reached the API server/],
  ["testbox:1", "error", /the probe of launch.egress did not run: .*"node".*TESTENV_GATE_IMAGE/s],
])("unless a probe in %s shows that there is no route, neither a step nor a pod starts", async (image, status, why) => {
  const phases = { setup: { steps: [{ run: "echo the step ran" }] } };
  const dir = clusterRepo(workload("api"), { launch: { egress: { allow: [] } }, phases });
  const ran = await run(dir, [], { env: { TESTENV_GATE_IMAGE: image } });
  expect(stoppedAt(ran)).toMatchObject({ phase: "setup", status, error: expect.stringMatching(why) });
  expect([ran.phase("launch").status, ran.all.includes("the step ran")]).toEqual(["skip", false]);
  expect(await clusterLeftovers(ran.result.slot)).toEqual([]);
});
