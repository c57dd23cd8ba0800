import type { Engine } from "../docker/engine.js";
import type { Manifest } from "../manifest/schema/manifest.js";
/** Whether the manifest cannot run without an engine. */
export declare function usesDocker({ phases, live }: Manifest): boolean;
export declare function mentionsDocker(commands: (string | undefined)[]): boolean;
/** What the profile needs and the engine, or without Docker this machine, does not have. */
export declare function shortages(manifest: Manifest, profileName: string, engine: Engine | undefined): Promise<string[]>;
