import type { Provider } from "../../stack/provider.js";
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
export declare class Trial {
    readonly harness: ProviderHarness;
    readonly passed: string[];
    readonly violations: Violation[];
    readonly env: NodeJS.ProcessEnv;
    private readonly undo;
    constructor(harness: ProviderHarness);
    /** A row that throws is a violation, and the next one still runs. */
    row(row: string, look: () => unknown): Promise<void>;
    /** For the end of the scenario, however that comes. */
    defer(undo: () => unknown): void;
    cleanUp(): Promise<void>;
}
