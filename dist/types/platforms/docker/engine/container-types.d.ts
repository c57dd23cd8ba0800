export type Labels = Record<string, string>;
/** Keyed like `80/tcp`. */
export type PortMap = Record<string, {
    HostIp: string;
    HostPort: string;
}[] | null>;
export interface MountPoint {
    Type: string;
    /** A volume's name. */
    Name?: string;
    Source: string;
    Destination: string;
    RW: boolean;
}
export interface NetworkEndpoint {
    NetworkID: string;
    EndpointID: string;
    IPAddress: string;
    GlobalIPv6Address?: string;
    IPPrefixLen: number;
    Gateway: string;
    Aliases: string[] | null;
    IPAMConfig?: {
        IPv4Address: string;
    } | null;
}
export interface ContainerSummary {
    Id: string;
    /** Each starts with a slash. */
    Names: string[];
    Image: string;
    ImageID: string;
    /** Seconds since the epoch. */
    Created: number;
    State: string;
    Status: string;
    Labels: Labels;
    Ports: {
        IP?: string;
        PrivatePort: number;
        PublicPort?: number;
        Type: string;
    }[] | null;
    Mounts: MountPoint[];
    HostConfig: {
        NetworkMode: string;
    };
    NetworkSettings: {
        Networks: Record<string, NetworkEndpoint>;
    };
}
/** Durations are nanoseconds; zero or absent means the engine's default. */
export interface HealthConfig {
    Test?: string[];
    Interval?: number;
    Timeout?: number;
    Retries?: number;
    StartPeriod?: number;
    StartInterval?: number;
}
export interface ContainerState {
    Status: string;
    Running: boolean;
    Paused: boolean;
    Restarting: boolean;
    OOMKilled: boolean;
    Pid: number;
    ExitCode: number;
    Error: string;
    StartedAt: string;
    FinishedAt: string;
    Health?: {
        Status: "starting" | "healthy" | "unhealthy";
        FailingStreak: number;
        Log: {
            Start: string;
            End: string;
            ExitCode: number;
            Output: string;
        }[] | null;
    };
}
export interface ContainerConfig {
    StopSignal?: string;
    Image: string;
    Hostname: string;
    User: string;
    WorkingDir: string;
    Env: string[] | null;
    Cmd: string[] | null;
    Entrypoint: string[] | null;
    Shell?: string[];
    Labels: Labels;
    Tty: boolean;
    OpenStdin: boolean;
    ExposedPorts?: Record<string, object>;
    Volumes?: Record<string, object> | null;
    Healthcheck?: HealthConfig;
    StopTimeout?: number;
}
export interface MountRequest {
    Type: string;
    Source?: string;
    Target: string;
    ReadOnly?: boolean;
    BindOptions?: {
        NonRecursive?: boolean;
    };
    VolumeOptions?: {
        NoCopy?: boolean;
        Labels?: Labels;
    };
}
export interface HostConfig {
    NetworkMode: string;
    PidMode: string;
    IpcMode: string;
    Privileged: boolean;
    ReadonlyRootfs: boolean;
    AutoRemove: boolean;
    Binds: string[] | null;
    Mounts?: MountRequest[];
    Tmpfs?: Record<string, string>;
    Init?: boolean | null;
    VolumesFrom: string[] | null;
    PortBindings: PortMap | null;
    PublishAllPorts: boolean;
    RestartPolicy: {
        Name: string;
        MaximumRetryCount?: number;
    };
    LogConfig: {
        Type: string;
        Config?: Record<string, string>;
    };
    ExtraHosts: string[] | null;
    CapAdd: string[] | null;
    CapDrop: string[] | null;
    SecurityOpt: string[] | null;
    Sysctls?: Record<string, string>;
    Memory: number;
    NanoCpus: number;
    PidsLimit: number | null;
}
export interface Container {
    Id: string;
    /** Starts with a slash. */
    Name: string;
    Created: string;
    /** The image's id. */
    Image: string;
    /** The storage driver or snapshotter of its layer. */
    Driver?: string;
    RestartCount: number;
    State: ContainerState;
    Config: ContainerConfig;
    HostConfig: HostConfig;
    Mounts: MountPoint[];
    NetworkSettings: {
        Ports: PortMap | null;
        Networks: Record<string, NetworkEndpoint>;
    };
}
export interface ContainerRequest extends Partial<ContainerConfig> {
    Image: string;
    NetworkDisabled?: boolean;
    OpenStdin?: boolean;
    StdinOnce?: boolean;
    HostConfig?: Partial<HostConfig>;
    NetworkingConfig?: {
        EndpointsConfig: Record<string, {
            Aliases?: string[];
            IPAMConfig?: {
                IPv4Address: string;
            };
        }>;
    };
}
