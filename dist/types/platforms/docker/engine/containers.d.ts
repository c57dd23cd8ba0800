import type { Readable } from "node:stream";
import type { Container, ContainerRequest, ContainerSummary } from "./container-types.js";
import { type Frame } from "./frames.js";
import type { CallOptions, Filters, Transport } from "./transport.js";
export declare class Containers {
    private readonly api;
    constructor(api: Transport);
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
    stop(id: string, graceSeconds: number, options?: CallOptions): Promise<void>;
    restart(id: string, graceSeconds: number, options?: CallOptions): Promise<void>;
    /** By force, with its anonymous volumes. One that is gone already is no error. */
    remove(id: string, options?: CallOptions): Promise<void>;
    logs(id: string, options?: CallOptions & {
        tail?: number;
        until?: number;
        follow?: boolean;
    }): AsyncGenerator<Frame>;
    /** A tar of the path. The container's exec, logs and health checks block until it has been read. */
    getArchive(id: string, path: string, options?: CallOptions): Promise<Readable>;
    /** Unpacks the tar into a folder that exists. */
    putArchive(id: string, path: string, tar: Uint8Array | Readable, options?: CallOptions): Promise<void>;
}
