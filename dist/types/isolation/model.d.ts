export interface ComposeModel {
    name: string;
    services: Record<string, ComposeService>;
    networks?: Record<string, ComposeNetwork>;
    volumes?: Record<string, ComposeVolume>;
    configs?: Record<string, ComposeFileObject>;
    secrets?: Record<string, ComposeFileObject>;
    models?: Record<string, unknown>;
}
export type Labels = Record<string, string>;
export type Ulimits = Record<string, number | {
    soft?: number;
    hard?: number;
}>;
export interface ComposeService {
    image?: string;
    build?: ComposeBuild;
    pull_policy?: string;
    platform?: string;
    container_name?: string;
    hostname?: string;
    user?: string;
    working_dir?: string;
    command?: string[] | null;
    entrypoint?: string[] | null;
    environment?: Record<string, string | null>;
    labels?: Labels;
    label_file?: string[];
    profiles?: string[];
    restart?: string;
    scale?: number;
    deploy?: ComposeDeploy;
    depends_on?: Record<string, ComposeDependency>;
    healthcheck?: ComposeHealthcheck;
    /** Each runs in a container of its own, of the service's image unless it names one. */
    pre_start?: (ComposeHook & {
        image?: string;
    })[];
    post_start?: ComposeHook[];
    pre_stop?: ComposeHook[];
    stop_grace_period?: string;
    stop_signal?: string;
    ports?: ComposePort[];
    /** Behind the egress sidecar, in place of `ports`: what the sidecar publishes for the service. */
    "x-testenv-ports"?: ComposePort[];
    /** `80`, `53/udp` or `7000-7005`. */
    expose?: string[];
    networks?: Record<string, ComposeAttachment | null>;
    network_mode?: string;
    links?: string[];
    external_links?: string[];
    /** `name=address`; `name:address` in older versions. */
    extra_hosts?: string[];
    dns?: string[];
    dns_search?: string[];
    mac_address?: string;
    volumes?: ComposeMount[];
    volumes_from?: string[];
    volume_driver?: string;
    tmpfs?: string[];
    configs?: ComposeGrant[];
    secrets?: ComposeGrant[];
    devices?: (string | {
        source: string;
        target?: string;
        permissions?: string;
    })[];
    device_cgroup_rules?: string[];
    privileged?: boolean;
    cap_add?: string[];
    cap_drop?: string[];
    security_opt?: string[];
    sysctls?: Record<string, string>;
    read_only?: boolean;
    pid?: string;
    ipc?: string;
    uts?: string;
    userns_mode?: string;
    cgroup?: string;
    cgroup_parent?: string;
    /** Bytes, as text. */
    mem_limit?: string | number;
    memswap_limit?: string | number;
    mem_reservation?: string | number;
    mem_swappiness?: string | number;
    cpus?: string | number;
    cpu_quota?: number;
    cpu_period?: number;
    pids_limit?: number;
    gpus?: DeviceRequest[];
    ulimits?: Ulimits;
    blkio_config?: Record<string, number | object[]>;
    oom_kill_disable?: boolean;
    logging?: {
        driver?: string;
        options?: Record<string, string>;
    };
    use_api_socket?: boolean;
    provider?: {
        type: string;
    };
    develop?: {
        watch?: ComposeWatchRule[];
    };
    models?: unknown;
}
interface ComposeWatchRule {
    path: string;
    action: "sync" | "sync+restart" | "sync+exec" | "restart" | "rebuild";
    target?: string;
    ignore?: string[];
    include?: string[];
    exec?: ComposeHook;
}
export interface ComposeBuild {
    context?: string;
    dockerfile?: string;
    dockerfile_inline?: string;
    target?: string;
    args?: Record<string, string | null>;
    labels?: Labels;
    tags?: string[];
    no_cache?: boolean;
    secrets?: ComposeGrant[];
    cache_from?: string[];
    cache_to?: string[];
    additional_contexts?: Record<string, string>;
    network?: string;
    pull?: boolean;
    privileged?: boolean;
    entitlements?: string[];
    platforms?: string[];
    ssh?: string[];
    ulimits?: Ulimits;
}
export interface ComposeDeploy {
    replicas?: number;
    restart_policy?: {
        condition?: string;
        max_attempts?: number;
    };
    resources?: {
        limits?: {
            memory?: string | number;
            cpus?: string | number;
            pids?: number;
        };
        reservations?: {
            memory?: string | number;
            cpus?: string | number;
            devices?: DeviceRequest[];
        };
    };
}
interface DeviceRequest {
    /** -1 is all. */
    count?: number;
    device_ids?: string[];
}
export interface ComposeDependency {
    condition: "service_started" | "service_healthy" | "service_completed_successfully";
    required?: boolean;
    restart?: boolean;
}
/** Durations are Go's, such as `1m30s`. */
export interface ComposeHealthcheck {
    test?: string[];
    interval?: string;
    timeout?: string;
    start_period?: string;
    start_interval?: string;
    retries?: number;
    disable?: boolean;
}
export interface ComposeHook {
    command?: string[];
    user?: string;
    privileged?: boolean;
    working_dir?: string;
    environment?: Record<string, string | null>;
}
export interface ComposePort {
    target: number;
    /** A port or a range. When it is absent or 0, the engine chooses. */
    published?: string;
    host_ip?: string;
    protocol?: string;
    mode?: string;
}
export interface ComposeAttachment {
    aliases?: string[];
    ipv4_address?: string;
    ipv6_address?: string;
    link_local_ips?: string[];
    mac_address?: string;
}
export interface ComposeMount {
    /** `bind`, `volume`, `tmpfs`, `npipe`, `image` or `cluster`. */
    type: string;
    /** A host path, or a key of the model's volumes. Absent for an anonymous volume. */
    source?: string;
    target: string;
    read_only?: boolean;
    bind?: {
        create_host_path?: boolean;
        propagation?: string;
        selinux?: string;
    };
    volume?: {
        nocopy?: boolean;
        subpath?: string;
    };
    tmpfs?: object;
    image?: object;
}
export interface ComposeGrant {
    source: string;
    target?: string;
}
interface ComposeResource {
    /** Its name on the engine. */
    name?: string;
    external?: boolean;
    driver?: string;
    driver_opts?: Record<string, string>;
    labels?: Labels;
}
export type ComposeVolume = ComposeResource;
export interface ComposeNetwork extends ComposeResource {
    internal?: boolean;
    enable_ipv6?: boolean;
    ipam?: {
        driver?: string;
        config?: ComposePool[];
        options?: Record<string, string>;
    };
}
export interface ComposePool {
    subnet?: string;
    gateway?: string;
    ip_range?: string;
    aux_addresses?: Record<string, string>;
}
/** A config or a secret. */
export interface ComposeFileObject extends ComposeResource {
    file?: string;
    environment?: string;
    content?: string;
}
/** The text that a value of the model stands for. */
export declare function literal(value: string): string;
/** The value that stands for this text in a model. */
export declare function escaped(text: string): string;
export declare function replicasOf(service: ComposeService): number;
/** These services, and all that `next` leads to from them, directly or not. */
export declare function reachedFrom(services: string[], next: (service: string) => string[]): string[];
export declare function hooksOf({ pre_start, post_start, pre_stop }: ComposeService): ComposeHook[];
export declare function networkName(model: ComposeModel, key: string): string;
export declare function capabilityName(written: string): string;
/** The option of a bridge network that leaves the host no address on it. */
export declare const NO_HOST_ADDRESS = "com.docker.network.bridge.inhibit_ipv4";
export {};
