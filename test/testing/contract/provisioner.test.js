import { expect, test } from "vitest";
import { assertProviderCompliance, provisionerProvider } from "../../../src/testing/contract/index.js";

test("the provisioner provider keeps the contract", async () => {
  const { passed } = await assertProviderCompliance({ provider: provisionerProvider, image: "testbox:1" });
  expect(passed).toContain("a manifest that asks for egress is refused before anything starts");
});
