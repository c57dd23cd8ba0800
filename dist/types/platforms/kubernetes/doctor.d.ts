import type { LoadedManifest } from "../../manifest/loaded.js";
import type { Connections } from "../connections.js";
import type { Diagnosis } from "../platform.js";
export declare function diagnose(connections: Connections, loaded: LoadedManifest): Promise<Diagnosis[]>;
