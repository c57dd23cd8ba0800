import { messageOf, UsageError } from "../../errors.js";
import { egress, hostPorts } from "./egress.js";
import { hardening, memory } from "./hardening.js";
import { crash, lifecycle } from "./lifecycle.js";
import { type ProviderHarness, type ScenarioName, Trial, type Violation } from "./trial.js";

const SCENARIOS: Record<ScenarioName, (trial: Trial) => Promise<void>> = {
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
  const { provider, image, only = Object.keys(SCENARIOS) as ScenarioName[] } = harness;
  if (only.length === 0 || !only.every((name) => Object.hasOwn(SCENARIOS, name))) {
    throw new UsageError(`harness.only takes one or more of ${Object.keys(SCENARIOS).join(", ")}`);
  }
  if (provider.name !== "processes" && !image) {
    throw new UsageError("harness.image must name an image with BusyBox's programs, such as busybox:stable");
  }
  const trial = new Trial(harness);
  for (const name of only) {
    try {
      await SCENARIOS[name](trial);
    } catch (error) {
      trial.violations.push({ row: `the ${name} scenario runs to its end`, detail: messageOf(error) });
    } finally {
      await trial.cleanUp();
    }
  }
  if (trial.violations.length > 0) throw new ProviderComplianceError(provider.name, trial.violations);
  return { passed: trial.passed };
}
