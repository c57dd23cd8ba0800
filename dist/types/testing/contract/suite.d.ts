import type { ProviderDeclaration } from "../../providers/declaration.js";
import type { Provider } from "../../providers/provider.js";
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
export declare class Suite implements SampleFormat {
    readonly harness: ProviderHarness;
    readonly passed: string[];
    readonly violations: Violation[];
    readonly env: NodeJS.ProcessEnv;
    readonly image: string | undefined;
    readonly declared: ProviderDeclaration;
    readonly writeSample: (stack: SampleStack) => WrittenSample;
    /** Whether the provider has brought a stack up in this pass. */
    launched: boolean;
    private readonly undo;
    constructor(harness: ProviderHarness);
    /** A row that throws is a violation, and the next one still runs. */
    row(row: string, look: () => unknown): Promise<void>;
    /** For the end of the scenario, however that comes. */
    defer(undo: () => unknown): void;
    cleanUp(): Promise<void>;
}
