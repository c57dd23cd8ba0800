import type { ProviderDeclaration } from "../../providers/declaration.js";
/** A scenario's stack, in words that every provider understands. */
export interface Sample {
    services: Record<string, {
        script: string;
        serves?: boolean;
        compose?: ComposeAttributes;
    }>;
    share?: string[];
    /** Added to `phases.launch`, and to the manifest's top level. */
    launch?: object;
    manifest?: object;
    env?: Record<string, string>;
}
/** What a harness has to write in its provider's own terms. */
export interface SampleStack {
    services: Record<string, SampleService>;
    /** The harness's image, for a provider of containers. */
    image?: string;
    /** Hazards to allow, as in `launch.compose.share`. Only for a provider that declares `egress`. */
    share?: string[];
}
export interface SampleService {
    /** One line of sh. It needs `TESTENV_SLOT` in its environment and, on the host, `PORT` and all of a command's. */
    script: string;
    /** The port to publish, where it serves one in a container. */
    containerPort?: number;
    /** More settings, in Compose's words. Only for a provider that declares `egress` or `hardening`. */
    compose?: ComposeAttributes;
}
export interface WrittenSample {
    /** The value of the provider's key under `phases.launch`. */
    settings: unknown;
    /** Further files of the repo, by path. */
    files?: Record<string, string>;
}
/** How samples are written for one provider. */
export interface SampleFormat {
    /** For a provider with a built-in's name, the built-in's. */
    declared: ProviderDeclaration;
    image?: string;
    writeSample(stack: SampleStack): WrittenSample;
}
interface ComposeAttributes {
    environment?: object;
    networks?: string[];
    [attribute: string]: unknown;
}
export declare const CONTAINER_PORT = 8080;
/** The files of a repo whose manifest launches the sample through the harness's provider. JSON is YAML too. */
export declare function filesOf(sample: Sample, format: SampleFormat): Record<string, string>;
/** A sh command that, run in a service, has its `serve` exit with 9. */
export declare function stopCommand({ declared }: SampleFormat): string;
export {};
