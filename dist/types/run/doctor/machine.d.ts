import type { Engine } from "../../docker/engine.js";
import type { Manifest } from "../../manifest/schema/manifest.js";
import type { LazyEngine } from "../../stack/lazy-engine.js";
import { type Diagnosis } from "./diagnosis.js";
export declare function checkEngine(client: LazyEngine, needed: boolean): Promise<Diagnosis>;
export declare function checkCompose(needed: boolean): Promise<Diagnosis>;
export declare function checkMemory(manifest: Manifest | undefined, profile: string, engine: Engine | undefined): Promise<Diagnosis>;
export declare function checkLeftovers(engine: Engine | undefined): Promise<Diagnosis>;
