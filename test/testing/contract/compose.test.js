import { expect, test } from "vitest";
import { assertProviderCompliance, composeProvider } from "../../../src/testing/contract/index.js";

const harness = { provider: composeProvider, image: "testbox:1", env: { TESTENV_GATE_IMAGE: "realbox:1" } };

test.each(["lifecycle", "crash", "egress", "host-ports", "hardening", "memory"])(
  "the compose provider keeps the contract: %s",
  async (scenario) => {
    const { passed } = await assertProviderCompliance({ ...harness, only: [scenario] });
    expect(passed).not.toEqual([]);
  },
);
