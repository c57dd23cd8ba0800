import { messageOf, UsageError } from "../../errors.js";
import type { ProviderDeclaration } from "../../providers/declaration.js";
import { knownProviders } from "../../providers/declarations.js";
import type { Provider } from "../../providers/provider.js";
import { BUILT_IN_SAMPLES } from "./built-in-samples.js";
import type { SampleFormat, SampleStack, WrittenSample } from "./sample.js";

export type ScenarioName = "lifecycle" | "crash" | "egress" | "host-ports" | "hardening" | "memory";

export interface ProviderHarness {
  provider: Provider;
  /** Writes a sample stack as the provider reads it. Not needed for one with a built-in's name. */
  sample?(stack: SampleStack): WrittenSample;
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
export class Suite implements SampleFormat {
  readonly passed: string[] = [];
  readonly violations: Violation[] = [];
  readonly env: NodeJS.ProcessEnv;
  readonly image: string | undefined;
  readonly declared: ProviderDeclaration;
  readonly writeSample: (stack: SampleStack) => WrittenSample;
  /** Whether the provider has brought a stack up in this pass. */
  launched = false;
  private readonly undo: (() => unknown)[] = [];

  constructor(readonly harness: ProviderHarness) {
    this.env = { ...process.env, ...harness.env };
    const { provider, image, sample = BUILT_IN_SAMPLES.get(provider.name) } = harness;
    this.declared = knownProviders([provider]).find(({ name }) => name === provider.name) ?? provider;
    if (sample === undefined) {
      throw new UsageError(`harness.sample must say how a stack is written under launch.${provider.name}`);
    }
    if (this.declared.capabilities.containers && !image) {
      throw new UsageError("harness.image must name an image with BusyBox's programs, such as busybox:stable");
    }
    this.writeSample = sample;
    this.image = image;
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
