import type { CallOptions, Transport } from "../transport.js";
/** Podman's own API, on the same socket. */
export declare const LIBPOD = "/v4.0.0/libpod";
/** No container can have this name. */
export declare const SIGHT_PROBE = "/";
interface OwnState {
    /** `stopped` until the restart policy has been applied, then `exited`. */
    Status: string;
    OOMKilled: boolean;
    /** Podman 5 only. */
    StoppedByUser?: boolean;
}
/** What Docker's API leaves out of a container's state. Undefined once it is removed. */
export declare function ownState(api: Transport, id: string): Promise<OwnState | undefined>;
/** Undefined for a path that is not there, and for a link, of which Podman would describe the target. */
export declare function statOf(api: Transport, id: string, path: string, call?: CallOptions): Promise<{
    mtime: string;
} | undefined>;
/** Podman would make a bind's missing source. A root folder it only looks for, before it rejects the name. */
export declare function sees(api: Transport, path: string, call?: CallOptions): Promise<boolean>;
export {};
