import { ComposeCli } from "../compose-cli.js";
import type { Container } from "../container-types.js";
import type { CallOptions, EngineRequest, Transport } from "../transport.js";
import { PodmanEvents } from "./events.js";
import { type Layer } from "./layer.js";
/**
 * All that sets Podman apart. Its answers and events are made to read as Docker's, so the rest of testenv asks for
 * this only where no translation can help.
 */
export declare class Podman {
    private readonly api;
    /** What this version does not tell. */
    readonly hides: {
        stops: boolean;
        outOfMemory: boolean;
    };
    /** Its socket serves the classic builder only. buildx would pull a builder, which cannot see Podman's images. */
    readonly buildVariables: {
        DOCKER_BUILDKIT: string;
        COMPOSE_BAKE: string;
    };
    readonly events: PodmanEvents;
    private readonly major;
    /** By container, its last health check and when we first saw that. */
    private readonly checks;
    constructor(api: Transport, version: string);
    json<T>(request: EngineRequest): Promise<T>;
    /**
     * Does the slow part of a start ahead of it: the container's mounts, network and first process, which then waits.
     * What fails here fails again in the start, which reports it.
     */
    prepareStart(id: string, options?: CallOptions): Promise<void>;
    /** Lends `use` a Compose that creates containers sooner. */
    withCompose<T>(cli: ComposeCli, scratch: string, use: (cli: ComposeCli) => Promise<T>): Promise<T>;
    /** For `copiedSince`. Undefined once the container is removed. */
    layer(id: string, options?: CallOptions): Promise<Layer | undefined>;
    /** What has been copied into a container since that reading, outside its mounts, or was unpacked by itself. */
    copiedSince(id: string, earlier: Layer, options?: CallOptions): Promise<string[]>;
    /** Podman leaves health checks to systemd's timers. Where there are none, whoever waits for a verdict has one run. */
    checkIfDue({ Id, State, Config }: Container): void;
    sees(path: string, options?: CallOptions): Promise<boolean>;
}
