import { type Duplex, type Readable } from "node:stream";
import type { Container, ContainerRequest, ContainerSummary } from "./container-types.js";
import { type Frame } from "./frames.js";
import type { Podman } from "./podman/index.js";
import type { CallOptions, Filters, Transport } from "./transport.js";
export declare class Containers {
    private readonly api;
    private readonly podman?;
    constructor(api: Transport, podman?: Podman | undefined);
    /** Stopped ones too. */
    list(filters?: Filters, options?: CallOptions): Promise<ContainerSummary[]>;
    inspect(id: string, options?: CallOptions): Promise<Container>;
    /** Every match in full, less those that were removed meanwhile. */
    inspectAll(filters?: Filters, options?: CallOptions): Promise<Container[]>;
    /** Resolves to the id. */
    create(json: ContainerRequest, { name, ...options }?: CallOptions & {
        name?: string;
    }): Promise<string>;
    start(id: string, options?: CallOptions): Promise<void>;
    /** Its input, and its output as frames. Call it before `start`. A failure is for whoever reads it next. */
    attach(id: string, { signal }: {
        signal: AbortSignal;
    }): Promise<Duplex>;
    stop(id: string, graceSeconds: number, options?: CallOptions): Promise<void>;
    signal(id: string, signal: NodeJS.Signals): Promise<void>;
    pause(id: string): Promise<void>;
    unpause(id: string): Promise<void>;
    /** The size of what it has written over its image. */
    layerBytes(id: string): Promise<number | undefined>;
    /** How its files differ from its image's. The containerd store walks both trees for this. */
    changes(id: string): Promise<{
        Path: string;
        Kind: number;
    }[]>;
    /** By force, with its anonymous volumes. One that is gone already is no error. */
    remove(id: string, { keepVolumes, ...options }?: CallOptions & {
        keepVolumes?: boolean;
    }): Promise<void>;
    logs(id: string, options?: CallOptions & {
        tail?: number;
        since?: number;
        until?: number;
        follow?: boolean;
    }): AsyncGenerator<Frame>;
    /** A tar of the path. The container's exec, logs and health checks block until it has been read. */
    getArchive(id: string, path: string, options?: CallOptions): Promise<Readable>;
    /** Unpacks the tar into a folder that exists. */
    putArchive(id: string, path: string, tar: Uint8Array | Readable, options?: CallOptions): Promise<void>;
}
