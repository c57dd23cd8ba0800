import { Containers } from "./containers.js";
import { type Endpoint } from "./endpoint.js";
import { Events } from "./events.js";
import { Execs } from "./execs.js";
import { Images } from "./images.js";
import { Networks } from "./networks.js";
import type { Podman } from "./podman/index.js";
import { Transport } from "./transport.js";
import { Volumes } from "./volumes.js";
export { EngineError, EngineUnreachableError, unlessMissing, unlessRefused } from "./errors.js";
export interface EngineInfo {
    ID: string;
    Name: string;
    ServerVersion: string;
    OperatingSystem: string;
    OSType: string;
    Architecture: string;
    KernelVersion: string;
    NCPU: number;
    MemTotal: number;
    MemoryLimit: boolean;
    PidsLimit: boolean;
    CpuCfsQuota: boolean;
    DockerRootDir: string;
    DriverStatus: string[][] | null;
    SecurityOptions: string[] | null;
}
/** Connects to the engine that the `docker` CLI would use with this environment. */
export declare function connectEngine(env: NodeJS.ProcessEnv, options?: {
    timeoutMs?: number;
    cutOff?: AbortSignal;
}): Promise<Engine>;
export declare function engineAt(endpoint: Endpoint, timeoutMs?: number, cutOff?: AbortSignal): Promise<Engine>;
export declare class Engine {
    readonly api: Transport;
    readonly podman?: Podman | undefined;
    readonly endpoint: Endpoint;
    readonly containers: Containers;
    readonly execs: Execs;
    readonly networks: Networks;
    readonly volumes: Volumes;
    readonly images: Images;
    readonly events: Events;
    private knownInfo;
    /** `api` sends any request that the typed parts do not cover. */
    constructor(api: Transport, podman?: Podman | undefined);
    /** Asked once per client. */
    info(): Promise<EngineInfo>;
    /** The engine's clock, which dates files and events and may not be ours. This runs a moment behind it. */
    clock(): Promise<() => number>;
    close(): Promise<void>;
}
