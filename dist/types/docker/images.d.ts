import type { Readable } from "node:stream";
import type { ContainerConfig, Labels } from "./container-types.js";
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
    Metadata: {
        LastTagTime?: string;
    };
}
export declare class Images {
    private readonly api;
    constructor(api: Transport);
    list(filters?: Filters, options?: CallOptions): Promise<ImageSummary[]>;
    inspect(reference: string, options?: CallOptions): Promise<Image>;
    /** Given a tag, removes the tag, and the image with its last one. One that is gone already is no error. */
    remove(reference: string, { force, ...options }?: CallOptions & {
        force?: boolean;
    }): Promise<void>;
    /** Makes an image named `reference` from a tar of its files. */
    import(reference: string, tar: Uint8Array | Readable, { labels, ...options }?: CallOptions & {
        labels?: Labels;
    }): Promise<void>;
}
