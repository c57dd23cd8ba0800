export interface ApiObject {
    metadata: {
        name: string;
        namespace?: string;
        uid: string;
        resourceVersion: string;
        creationTimestamp: string;
        deletionTimestamp?: string;
        labels?: Record<string, string>;
        annotations?: Record<string, string>;
        ownerReferences?: {
            apiVersion: string;
            kind: string;
            name: string;
            uid: string;
            controller?: boolean;
        }[];
    };
}
export interface Condition {
    lastTransitionTime?: string;
    type: string;
    status: "True" | "False" | "Unknown";
    reason?: string;
    message?: string;
}
export interface WithConditions extends ApiObject {
    status?: {
        conditions?: Condition[];
    };
}
export interface Pod extends ApiObject {
    spec: PodSpec;
    status: {
        phase: "Pending" | "Running" | "Succeeded" | "Failed" | "Unknown";
        reason?: string;
        message?: string;
        podIP?: string;
        conditions?: Condition[];
        initContainerStatuses?: ContainerStatus[];
        containerStatuses?: ContainerStatus[];
    };
}
export interface PodSpec {
    containers: Container[];
    initContainers?: Container[];
    restartPolicy?: string;
    nodeName?: string;
    hostNetwork?: boolean;
    volumes?: {
        name: string;
        persistentVolumeClaim?: {
            claimName: string;
        };
    }[];
}
export interface Container {
    name: string;
    image: string;
    ports?: {
        name?: string;
        containerPort: number;
        hostPort?: number;
        protocol?: string;
    }[];
    volumeMounts?: {
        name: string;
        mountPath: string;
        subPath?: string;
    }[];
    resources?: {
        limits?: Record<string, string>;
    };
    readinessProbe?: Probe;
    startupProbe?: Probe;
    /** `Always` makes an init container a sidecar. */
    restartPolicy?: string;
}
export interface Probe {
    httpGet?: {
        port: number | string;
    };
    tcpSocket?: {
        port: number | string;
    };
    grpc?: {
        port: number;
    };
    periodSeconds?: number;
    successThreshold?: number;
    failureThreshold?: number;
}
export interface ContainerStatus {
    name: string;
    image: string;
    imageID: string;
    restartCount: number;
    state: ContainerState;
    lastState?: ContainerState;
}
export interface ContainerState {
    waiting?: {
        reason?: string;
        message?: string;
    };
    running?: {
        startedAt: string;
    };
    terminated?: Termination;
}
export interface Termination {
    exitCode: number;
    reason?: string;
    message?: string;
    containerID?: string;
    finishedAt?: string;
}
export interface Service extends ApiObject {
    spec: {
        selector?: Record<string, string>;
        type?: string;
        clusterIP?: string;
        ports?: {
            name?: string;
            port: number;
            targetPort?: number | string;
            nodePort?: number;
            protocol?: string;
        }[];
    };
}
export interface ClusterEvent extends ApiObject {
    type: "Normal" | "Warning";
    reason: string;
    message?: string;
    /** How often it has happened. */
    count?: number;
    involvedObject: {
        kind: string;
        name: string;
        uid?: string;
    };
}
/** The condition, if it has that status. */
export declare function conditionOf({ status }: WithConditions, type: string, is?: string): Condition | undefined;
/** An empty selector selects nothing, as a Service's does. */
export declare function selects(selector?: Record<string, string>, labels?: Record<string, string>): boolean;
