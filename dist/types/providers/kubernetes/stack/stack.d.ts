import type { RunContext } from "../../../context.js";
import type { Exit } from "../../../host/programs.js";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import { type Layout } from "../../layout.js";
import type { Crash, ExecRequest, Instance, LogOptions, ReadyOptions, Stack } from "../../provider.js";
import { Readiness } from "./readiness.js";
/** The stack in a run's namespace. All that it knows is in the cluster and the scratch folder, so any process can hold it. */
export declare class NamespaceStack implements Stack {
    private readonly context;
    private readonly cluster;
    readonly layout: Layout;
    readonly namespace: string;
    private readonly inventory;
    private readonly inspector;
    private readonly archive;
    private readonly podLogs;
    private readonly crashCount;
    private watching;
    constructor(context: RunContext, cluster: Cluster, layout: Layout);
    /** Starts to watch the namespace when first asked for. */
    readiness(): Promise<Readiness>;
    ready({ timeoutMs, everyService }: ReadyOptions): Promise<void>;
    assertAlive(): Promise<void>;
    watchCrashes({ justReady }: {
        justReady: boolean;
    }): Promise<void>;
    crashes(): Promise<Crash[]>;
    observe(service: string): Promise<Instance[]>;
    logs(service: string, options?: LogOptions): AsyncGenerator<Uint8Array>;
    exec(service: string, given: ExecRequest): Promise<Exit>;
    /** The forwarder of a kept stack may have been ended since. */
    refresh(): Promise<void>;
    restart(services: string[]): Promise<void>;
    stop(): Promise<void>;
    detach(): void;
    private discard;
    /** Resolves when the forwarder is up, and is copying the logs that these pods have by then. */
    private awaitRecording;
    private member;
    private pods;
    /** The pods, once the kubelet has told of each container that has ended. */
    private currentPods;
    private podsOf;
    /** For a workload without pods, such as a CronJob. */
    private templateOf;
}
