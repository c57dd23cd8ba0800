import type { LoadedManifest } from "../manifest/loaded.js";
import type { Connections } from "../platforms/connections.js";
import type { SharedPlatform } from "../platforms/platform.js";
import { type Diagnosis } from "./diagnosis.js";
export declare function checkEngine(connections: Connections, needed: boolean): Promise<Diagnosis>;
export declare function checkCompose(needed: boolean): Promise<Diagnosis>;
export declare function checkMemory(loaded: LoadedManifest | undefined, profile: string, connections: Connections, platform: SharedPlatform | undefined): Promise<Diagnosis>;
export declare function checkLeftovers(connections: Connections, loaded: LoadedManifest | undefined): Promise<Diagnosis>;
