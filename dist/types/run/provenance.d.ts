import type { LoadedManifest } from "../manifest/loaded.js";
import type { RunResult } from "../result/schema.js";
export type Provenance = Pick<RunResult, "commit" | "branch" | "dirty" | "specVersion" | "manifest">;
/** Which code a run tests. Outside git only the manifest's path is known. */
export declare function readProvenance({ src, file, sources }: LoadedManifest): Promise<Provenance>;
