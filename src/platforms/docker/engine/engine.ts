import { Containers } from "./containers.js";
import { type Endpoint, findEndpoint } from "./endpoint.js";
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
export async function connectEngine(
  env: NodeJS.ProcessEnv,
  options: { timeoutMs?: number; cutOff?: AbortSignal } = {},
): Promise<Engine> {
  return engineAt(await findEndpoint(env), options.timeoutMs, options.cutOff);
}

export async function engineAt(endpoint: Endpoint, timeoutMs?: number, cutOff?: AbortSignal): Promise<Engine> {
  const api = await Transport.open(endpoint, timeoutMs, cutOff);
  if (api.podmanVersion === undefined) return new Engine(api);
  const podman = new (await import("./podman/index.js")).Podman(api, api.podmanVersion);
  api.json = (request) => podman.json(request);
  return new Engine(api, podman);
}

export class Engine {
  readonly endpoint: Endpoint;
  readonly containers: Containers;
  readonly execs: Execs;
  readonly networks: Networks;
  readonly volumes: Volumes;
  readonly images: Images;
  readonly events: Events;
  private knownInfo: Promise<EngineInfo> | undefined;

  /** `api` sends any request that the typed parts do not cover. */
  constructor(
    readonly api: Transport,
    readonly podman?: Podman,
  ) {
    this.endpoint = api.endpoint;
    this.containers = new Containers(api, podman);
    this.execs = new Execs(api);
    this.networks = new Networks(api);
    this.volumes = new Volumes(api);
    this.images = new Images(api);
    this.events = new Events(api, podman?.events);
  }

  /** Asked once per client. */
  info(): Promise<EngineInfo> {
    this.knownInfo ??= this.api.json({ path: "/info" });
    return this.knownInfo;
  }

  /** The engine's clock, which dates files and events and may not be ours. This runs a moment behind it. */
  async clock(): Promise<() => number> {
    const { SystemTime } = await this.api.json<{ SystemTime: string }>({ path: "/info" });
    const offset = Date.parse(SystemTime) - performance.now();
    return () => performance.now() + offset;
  }

  close(): Promise<void> {
    this.events.close();
    return this.api.close();
  }
}
