import { test } from "vitest";
import { enforcePolicies, testing } from "../support/cluster.js";

const { assertProviderCompliance, kubernetesProvider } = testing();
const harness = { provider: kubernetesProvider, image: "testbox:1", env: { TESTENV_GATE_IMAGE: "realbox:1" } };

enforcePolicies("contract-");

test.concurrent.for([
  [["lifecycle", "host-ports"], "a service that dies is noticed, with its exit code"],
  [["crash", "hardening", "memory"], "hardening limits memory"],
  [["egress"], "with no egress, neither the host nor another stack is reached"],
])("the kubernetes provider keeps the contract: %s", async ([only, row], { expect }) => {
  expect((await assertProviderCompliance({ ...harness, only })).passed).toContain(row);
});
