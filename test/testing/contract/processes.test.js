import { expect, test } from "vitest";
import { assertProviderCompliance, processesProvider } from "../../../src/testing/contract/index.js";
import { noEngine } from "../../support/cli.js";

test("the processes provider keeps the contract, with no engine", async () => {
  const { passed } = await assertProviderCompliance({ provider: processesProvider, env: noEngine });
  expect(passed).toContain("a manifest that asks for hardening is refused before anything starts");
});
