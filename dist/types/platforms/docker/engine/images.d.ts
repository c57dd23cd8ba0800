import type { Readable } from "node:stream";
import type { ContainerConfig, Labels } from "./container-types.js";
import type { CallOptions, Filters, Transport } from "./transport.js";
export declare const EMPTY_TAR: Buffer<ArrayBuffer>;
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
    RootFS?: {
        Layers?: string[];
    };
    Metadata: {
        LastTagTime?: string;
    };
}
export declare class Images {
    private readonly api;
    /** Of each image that has been inspected, by its id. */
    private readonly labels;
    private readonly seen;
    constructor(api: Transport);
    /** The containerd store fails a whole listing when an image is removed in the middle of it. */
    list(filters?: Filters, options?: CallOptions): Promise<ImageSummary[]>;
    inspect(reference: string, options?: CallOptions): Promise<Image>;
    /** What `inspect` has just said, or else says now. The containerd store takes 20 ms for each answer. */
    recent(reference: string): Promise<Image>;
    /** Where a tag holds several platforms, the one that is wanted if that is here; otherwise what `recent` gives. */
    inspectFor(reference: string, platform: string | undefined): Promise<Image>;
    /** Under one id they never change. An image that is gone may have none. */
    labelsOf(id: string, options?: CallOptions): Promise<Labels>;
    /** The id of the image that the reference names, if it names one. */
    idOf(reference: string, options?: CallOptions): Promise<string | undefined>;
    /** Undefined when the registry does not say, as for want of a login. */
    digestInRegistry(reference: string, timeoutMs: number): Promise<string | undefined>;
    tag(image: string, reference: string, options?: CallOptions): Promise<void>;
    /** Given a tag, removes the tag, and the image with its last one. One that is gone already is no error. */
    remove(reference: string, { force, ...options }?: CallOptions & {
        force?: boolean;
    }): Promise<void>;
    /** Makes an image named `reference` from a tar of its files. */
    import(reference: string, tar: Uint8Array | Readable, { labels, ...options }?: CallOptions & {
        labels?: Labels;
    }): Promise<void>;
}
