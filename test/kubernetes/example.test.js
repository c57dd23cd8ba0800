import { expect, test } from "vitest";
import { faultsOf, run } from "../support/cli.js";
import { clusterLeftovers } from "../support/cluster.js";
import { example } from "../support/example.js";

test("examples/helm builds its image and passes", async () => {
  const ran = await run(example("helm", { "busybox:1.37": "testbox:1" }));
  expect([ran.exitCode, faultsOf(ran), ran.result.actions.length]).toEqual([0, [], 3]);
  expect(await clusterLeftovers(ran.result.slot)).toEqual([]);
});
