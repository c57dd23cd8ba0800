import { messageOf } from "../../errors.js";
import type { Provider } from "../../providers/provider.js";

export type ScenarioName = "lifecycle" | "crash" | "egress" | "host-ports" | "hardening" | "memory";

export interface ProviderHarness {
  /** Its `name` decides which form of `launch` the sample manifests take. */
  provider: Provider;
  /** For providers of containers: an image with BusyBox's sh, httpd, wget and nc. */
  image?: string;
  /** Added to this process's environment, as for `TESTENV_GATE_IMAGE`. */
  env?: Record<string, string>;
  /** Default: every scenario. */
  only?: ScenarioName[];
}

export interface Violation {
  /** The behaviour that the contract asks for. */
  row: string;
  /** What was seen in its place. */
  detail: string;
}

/** One pass of the suite over one provider. */
export class Trial {
  readonly passed: string[] = [];
  readonly violations: Violation[] = [];
  readonly env: NodeJS.ProcessEnv;
  private readonly undo: (() => unknown)[] = [];

  constructor(readonly harness: ProviderHarness) {
    this.env = { ...process.env, ...harness.env };
  }

  /** A row that throws is a violation, and the next one still runs. */
  async row(row: string, look: () => unknown): Promise<void> {
    try {
      await look();
      this.passed.push(row);
    } catch (error) {
      this.violations.push({ row, detail: messageOf(error) });
    }
  }

  /** For the end of the scenario, however that comes. */
  defer(undo: () => unknown): void {
    this.undo.push(undo);
  }

  async cleanUp(): Promise<void> {
    for (const undo of this.undo.splice(0).reverse()) {
      try {
        await undo();
      } catch (error) {
        this.violations.push({ row: "what a scenario made can be removed", detail: messageOf(error) });
      }
    }
  }
}
