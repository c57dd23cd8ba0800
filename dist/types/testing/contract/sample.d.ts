import type { ProviderHarness } from "./trial.js";
/** A stack in words that every provider understands. */
export interface Sample {
    services: Record<string, SampleService>;
    /** Added to `phases.launch`, to `launch.compose`, and to the manifest's top level. */
    launch?: object;
    composeOptions?: object;
    manifest?: object;
    env?: Record<string, string>;
}
export interface SampleService {
    /** A sh script. In it, `serve` answers `GET /slot` with the run's slot, until the file `$STOP` appears. */
    script: string;
    serves?: boolean;
    /** Further Compose attributes. */
    compose?: {
        environment?: object;
        networks?: string[];
        [attribute: string]: unknown;
    };
}
export declare const CONTAINER_PORT = 8080;
/** The files of a repo whose manifest launches the sample through the harness's provider. JSON is YAML too. */
export declare function filesOf(sample: Sample, harness: ProviderHarness): Record<string, string>;
/** Where the `serve` of this run looks for its signal to exit. */
export declare function stopFile({ provider }: ProviderHarness, data: string): string;
