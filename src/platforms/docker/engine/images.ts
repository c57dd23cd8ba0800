import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { ContainerConfig, Labels } from "./container-types.js";
import { EngineError, unlessMissing, unlessRefused } from "./errors.js";
import type { CallOptions, Filters, Transport } from "./transport.js";

const LIST_ATTEMPTS = 4;
const RECENT_MS = 1000;

export const EMPTY_TAR = Buffer.alloc(1024);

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
  RootFS?: { Layers?: string[] };
  Metadata: { LastTagTime?: string };
}

export class Images {
  /** Of each image that has been inspected, by its id. */
  private readonly labels = new Map<string, Labels>();
  private readonly seen = new Map<string, { image: Image; at: number }>();

  constructor(private readonly api: Transport) {}

  /** The containerd store fails a whole listing when an image is removed in the middle of it. */
  async list(filters: Filters = {}, options?: CallOptions): Promise<ImageSummary[]> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.api.json({ path: "/images/json", query: { filters }, ...options });
      } catch (error) {
        if (!(error instanceof EngineError) || attempt === LIST_ATTEMPTS) throw error;
      }
    }
  }

  async inspect(reference: string, options?: CallOptions): Promise<Image> {
    this.seen.delete(reference);
    const image = await this.api.json<Image>({ path: `/images/${encodeURIComponent(reference)}/json`, ...options });
    this.labels.set(image.Id, image.Config?.Labels ?? {});
    this.seen.set(reference, { image, at: performance.now() });
    return image;
  }

  /** What `inspect` has just said, or else says now. The containerd store takes 20 ms for each answer. */
  async recent(reference: string): Promise<Image> {
    const seen = this.seen.get(reference);
    return seen && performance.now() - seen.at < RECENT_MS ? seen.image : this.inspect(reference);
  }

  /** Where a tag holds several platforms, the one that is wanted if that is here; otherwise what `recent` gives. */
  async inspectFor(reference: string, platform: string | undefined): Promise<Image> {
    const image = await this.recent(reference);
    if (platform === undefined || platform.startsWith(`${image.Os}/${image.Architecture}`)) return image;
    const [os, architecture, variant] = platform.split("/");
    // An engine that lacks this version of the API answers 400.
    const path = `/v1.49/images/${encodeURIComponent(reference)}/json`;
    return (
      (await unlessRefused(this.api.json<Image>({ path, query: { platform: { os, architecture, variant } } }))) ?? image
    );
  }

  /** Under one id they never change. An image that is gone may have none. */
  async labelsOf(id: string, options?: CallOptions): Promise<Labels> {
    return this.labels.get(id) ?? (await unlessMissing(this.inspect(id, options)))?.Config?.Labels ?? {};
  }

  /** The id of the image that the reference names, if it names one. */
  async idOf(reference: string, options?: CallOptions): Promise<string | undefined> {
    return (await unlessMissing(this.inspect(reference, options)))?.Id;
  }

  /** Undefined when the registry does not say, as for want of a login. */
  digestInRegistry(reference: string, timeoutMs: number): Promise<string | undefined> {
    const path = `/distribution/${encodeURIComponent(reference)}/json`;
    return this.api.json<{ Descriptor: { digest: string } }>({ path, signal: AbortSignal.timeout(timeoutMs) }).then(
      ({ Descriptor }) => Descriptor.digest,
      () => undefined,
    );
  }

  tag(image: string, reference: string, options?: CallOptions): Promise<void> {
    const path = `/images/${encodeURIComponent(image)}/tag`;
    const [repo, tag] = reference.split(/:(?=[^/]*$)/);
    return this.api.json({ method: "POST", path, query: { repo, tag }, ...options });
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
    // Podman reads one label from each instruction.
    const changes = Object.entries(labels).map(([name, value]) => `LABEL ${quote(name)}=${quote(value)}`);
    const query = { fromSrc: "-", repo: reference, changes };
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
