import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { ContainerConfig, Labels } from "./container-types.js";
import { EngineError, unlessMissing } from "./errors.js";
import type { CallOptions, Filters, Transport } from "./transport.js";

export interface ImageSummary {
  Id: string;
  RepoTags: string[] | null;
  /** Seconds since the epoch. */
  Created: number;
  Labels: Labels | null;
}

export interface Image {
  Id: string;
  RepoTags: string[] | null;
  RepoDigests: string[] | null;
  Created?: string;
  Os: string;
  Architecture: string;
  Config: Partial<ContainerConfig> | null;
  Metadata: { LastTagTime?: string };
}

export class Images {
  constructor(private readonly api: Transport) {}

  list(filters: Filters = {}, options?: CallOptions): Promise<ImageSummary[]> {
    return this.api.json({ path: "/images/json", query: { filters }, ...options });
  }

  inspect(reference: string, options?: CallOptions): Promise<Image> {
    return this.api.json({ path: `/images/${encodeURIComponent(reference)}/json`, ...options });
  }

  /** Given a tag, removes the tag, and the image with its last one. One that is gone already is no error. */
  async remove(reference: string, { force, ...options }: CallOptions & { force?: boolean } = {}): Promise<void> {
    const path = `/images/${encodeURIComponent(reference)}`;
    await unlessMissing(this.api.json({ method: "DELETE", path, query: { force }, ...options }));
  }

  /** Makes an image named `reference` from a tar of its files. */
  async import(
    reference: string,
    tar: Uint8Array | Readable,
    { labels = {}, ...options }: CallOptions & { labels?: Labels } = {},
  ): Promise<void> {
    const pairs = Object.entries(labels).map(([name, value]) => `${quote(name)}=${quote(value)}`);
    const query = { fromSrc: "-", repo: reference, changes: pairs.length > 0 ? `LABEL ${pairs.join(" ")}` : undefined };
    const body = await this.api.stream({ method: "POST", path: "/images/create", query, tar, ...options });
    // The status is sent before the work is done, so a failure comes as a line of progress.
    for (const line of (await text(body)).split("\n").filter(Boolean)) {
      const { errorDetail } = JSON.parse(line) as { errorDetail?: { message: string } };
      if (errorDetail) throw new EngineError(500, errorDetail.message);
    }
  }
}

/** A word of a Dockerfile instruction, which cannot span lines. */
function quote(text: string): string {
  return `"${text.replace(/["\\$]/g, "\\$&").replace(/[\r\n]/g, " ")}"`;
}
