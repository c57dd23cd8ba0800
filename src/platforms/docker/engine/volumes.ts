import type { Labels } from "./container-types.js";
import { unlessMissing } from "./errors.js";
import type { CallOptions, Filters, Transport } from "./transport.js";

export interface Volume {
  Name: string;
  Driver: string;
  Mountpoint: string;
  CreatedAt: string;
  Labels: Labels | null;
  Options: Record<string, string> | null;
}

export class Volumes {
  constructor(private readonly api: Transport) {}

  async list(filters: Filters = {}, options?: CallOptions): Promise<Volume[]> {
    const request = { path: "/volumes", query: { filters }, ...options };
    return (await this.api.json<{ Volumes: Volume[] | null }>(request)).Volumes ?? [];
  }

  inspect(name: string, options?: CallOptions): Promise<Volume> {
    return this.api.json({ path: `/volumes/${encodeURIComponent(name)}`, ...options });
  }

  /** When the name is taken, resolves to the volume that has it, with its own labels. */
  create(
    json: { Name: string; Driver?: string; DriverOpts?: Labels; Labels?: Labels },
    options?: CallOptions,
  ): Promise<Volume> {
    return this.api.json({ method: "POST", path: "/volumes/create", json, ...options });
  }

  /** One that is gone already is no error; one in use is an `EngineError` with status 409. */
  async remove(name: string, options?: CallOptions): Promise<void> {
    await unlessMissing(this.api.json({ method: "DELETE", path: `/volumes/${encodeURIComponent(name)}`, ...options }));
  }
}
