import type { Layer } from "../engine/podman/layer.js";
/** Part of an engine at one moment. It is kept in the scratch folder, so it holds no environment and no command. */
export interface Snapshot {
    containers: ContainerSnapshot[];
    networks: NetworkSnapshot[];
    volumes: VolumeSnapshot[];
    /** The image that each tag names. */
    tags: Record<string, string>;
}
export interface ContainerSnapshot {
    id: string;
    name: string;
    project: string;
    service: string;
    /** The folder that Compose started it from. */
    folder?: string;
    /** The run that owns it, if one does. */
    slot?: string;
    /** Made by `docker compose run`, or by `docker run` from a service's image. */
    oneOff: boolean;
    status: string;
    /** It exposes or publishes a port. */
    listens: boolean;
    /** Endpoint ids by network name. Every new connection has a new one. */
    endpoints: Record<string, string>;
    volumes: string[];
    writableBinds: string[];
    /** It mounts the engine's socket, as a service that restarts unhealthy ones does. */
    controlsEngine?: boolean;
    /** What only inspecting it tells. */
    detail?: ContainerDetail;
    /** On Podman, which has no event for a copy into it. */
    layer?: Layer;
}
export interface ContainerDetail {
    tag?: string;
    startedAt: string;
    /** How often its restart policy has started it since somebody last did. */
    restarts: number;
    unhealthy: boolean;
    /** The `commandDigest` of its health check. */
    healthCheck?: string;
}
export interface NetworkSnapshot {
    id: string;
    name: string;
    project?: string;
}
export interface VolumeSnapshot {
    name: string;
    project?: string;
    createdAt?: string;
    /** On a run's marker: that run and its project. */
    marks?: {
        slot: string;
        project: string;
    };
}
/** An engine event, cut down to what damage is judged by. */
export interface Incident {
    kind: "container" | "volume" | "image";
    id: string;
    action: string;
    /**
     * The exit code of `die`, the tag of `tag`, the network of `connect` and `disconnect`. For `exec`, the
     * `commandDigest` of a command that was started in the container just before it died.
     */
    about?: string;
}
