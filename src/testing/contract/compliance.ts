import { messageOf, UsageError } from "../../errors.js";
import { egress, hostPorts } from "./egress.js";
import { hardening, memory } from "./hardening.js";
import { crash, lifecycle } from "./lifecycle.js";
import { type ProviderHarness, type ScenarioName, Suite, type Violation } from "./suite.js";

const SCENARIOS: Record<ScenarioName, (suite: Suite) => Promise<void>> = {
  lifecycle,
  crash,
  egress,
  "host-ports": hostPorts,
  hardening,
  memory,
};

export interface ComplianceReport {
  /** The rows that held. */
  passed: string[];
}

export class ProviderComplianceError extends Error {
  override readonly name = "ProviderComplianceError";

  constructor(
    provider: string,
    readonly violations: Violation[],
  ) {
    const lines = violations.map(({ row, detail }) => `- ${row}: ${detail.replaceAll("\n", "\n    ")}`);
    super([`the ${provider} provider breaks the contract:`, ...lines].join("\n"));
  }
}

/** Runs stacks through the provider and looks at what a user would see. Rejects with every violation at once. */
export async function assertProviderCompliance(harness: ProviderHarness): Promise<ComplianceReport> {
  const { provider, only = Object.keys(SCENARIOS) as ScenarioName[] } = harness;
  if (only.length === 0 || !only.every((name) => Object.hasOwn(SCENARIOS, name))) {
    throw new UsageError(`harness.only takes one or more of ${Object.keys(SCENARIOS).join(", ")}`);
  }
  const suite = new Suite(harness);
  for (const name of only) {
    try {
      await SCENARIOS[name](suite);
    } catch (error) {
      suite.violations.push({ row: `the ${name} scenario runs to its end`, detail: messageOf(error) });
    } finally {
      await suite.cleanUp();
    }
  }
  if (suite.violations.length > 0) throw new ProviderComplianceError(provider.name, suite.violations);
  return { passed: suite.passed };
}
