import { addAbortSignal, type Duplex, type Readable } from "node:stream";
import type { Container, ContainerRequest, ContainerSummary } from "./container-types.js";
import { unlessMissing } from "./errors.js";
import { demultiplex, type Frame } from "./frames.js";
import type { Podman } from "./podman/index.js";
import type { CallOptions, Filters, Transport } from "./transport.js";

export class Containers {
  constructor(
    private readonly api: Transport,
    private readonly podman?: Podman,
  ) {}

  /** Stopped ones too. */
  list(filters: Filters = {}, options?: CallOptions): Promise<ContainerSummary[]> {
    return this.api.json({ path: "/containers/json", query: { all: true, filters }, ...options });
  }

  inspect(id: string, options?: CallOptions): Promise<Container> {
    return this.api.json({ path: `/containers/${id}/json`, ...options });
  }

  /** Every match in full, less those that were removed meanwhile. */
  async inspectAll(filters: Filters = {}, options?: CallOptions): Promise<Container[]> {
    const listed = await this.list(filters, options);
    const found = await Promise.all(listed.map(({ Id }) => unlessMissing(this.inspect(Id, options))));
    return found.filter((container) => container !== undefined);
  }

  /** Resolves to the id. */
  async create(json: ContainerRequest, { name, ...options }: CallOptions & { name?: string } = {}): Promise<string> {
    const request = { method: "POST", path: "/containers/create", query: { name }, json, ...options } as const;
    return (await this.api.json<{ Id: string }>(request)).Id;
  }

  start(id: string, options?: CallOptions): Promise<void> {
    return this.api.json({ method: "POST", path: `/containers/${id}/start`, ...options });
  }

  /** Its input, and its output as frames. Call it before `start`. A failure is for whoever reads it next. */
  async attach(id: string, { signal }: { signal: AbortSignal }): Promise<Duplex> {
    const query = { stream: true, stdin: true, stdout: true, stderr: true };
    const socket = await this.api.hijack({ method: "POST", path: `/containers/${id}/attach`, query, signal });
    return addAbortSignal(signal, socket).on("error", () => {});
  }

  stop(id: string, graceSeconds: number, options?: CallOptions): Promise<void> {
    this.podman?.events.expectStop(id);
    const query = { t: Math.ceil(graceSeconds) };
    const timeoutMs = (graceSeconds + 60) * 1000;
    return this.api.json({ method: "POST", path: `/containers/${id}/stop`, query, timeoutMs, ...options });
  }

  signal(id: string, signal: NodeJS.Signals): Promise<void> {
    return this.api.json({ method: "POST", path: `/containers/${id}/kill`, query: { signal } });
  }

  pause(id: string): Promise<void> {
    return this.api.json({ method: "POST", path: `/containers/${id}/pause` });
  }

  unpause(id: string): Promise<void> {
    return this.api.json({ method: "POST", path: `/containers/${id}/unpause` });
  }

  /** The size of what it has written over its image. */
  async layerBytes(id: string): Promise<number | undefined> {
    return (await this.api.json<{ SizeRw?: number }>({ path: `/containers/${id}/json`, query: { size: true } })).SizeRw;
  }

  /** How its files differ from its image's. The containerd store walks both trees for this. */
  async changes(id: string): Promise<{ Path: string; Kind: number }[]> {
    return (await this.api.json({ path: `/containers/${id}/changes`, timeoutMs: 0 })) ?? [];
  }

  /** By force, with its anonymous volumes. One that is gone already is no error. */
  async remove(id: string, { keepVolumes, ...options }: CallOptions & { keepVolumes?: boolean } = {}): Promise<void> {
    const query = { force: true, v: !keepVolumes };
    await unlessMissing(this.api.json({ method: "DELETE", path: `/containers/${id}`, query, ...options }));
  }

  async *logs(
    id: string,
    options: CallOptions & { tail?: number; since?: number; until?: number; follow?: boolean } = {},
  ): AsyncGenerator<Frame> {
    const { tail, since, until, follow, ...call } = options;
    const { Config } = await this.inspect(id, call);
    const query = { stdout: true, stderr: true, tail, since, until, follow };
    const body = await this.api.stream({ path: `/containers/${id}/logs`, query, ...call }, { endless: follow });
    if (Config.Tty) for await (const data of body) yield { stream: "stdout", data };
    else yield* demultiplex(body);
  }

  /** A tar of the path. The container's exec, logs and health checks block until it has been read. */
  async getArchive(id: string, path: string, options?: CallOptions): Promise<Readable> {
    if (this.podman) return (await import("./podman/archive.js")).getArchive(this.api, id, path, options);
    return this.api.stream({ path: `/containers/${id}/archive`, query: { path }, ...options });
  }

  /** Unpacks the tar into a folder that exists. */
  putArchive(id: string, path: string, tar: Uint8Array | Readable, options?: CallOptions): Promise<void> {
    return this.api.json({ method: "PUT", path: `/containers/${id}/archive`, query: { path }, tar, ...options });
  }
}
