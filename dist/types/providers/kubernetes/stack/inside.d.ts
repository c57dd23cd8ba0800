import { type Api } from "../../../platforms/kubernetes/api.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
/** What can be learnt in a pod before the kubelet tells, or that it never tells. */
export declare class PodInspector {
    private readonly api;
    private readonly namespace;
    constructor(api: Api, namespace: string);
    /** The kubelet reports a container's end up to a second late, or more when it is busy. */
    hasEnded(pod: Pod, container: string, signal: AbortSignal): Promise<boolean>;
    /** Those of the ports on which the pod listens. `hidden` are on loopback only, where no Service reaches them. */
    listening(pod: Pod, ports: number[], signal: AbortSignal): Promise<{
        open: number[];
        hidden: number[];
    }>;
    /** Whether the pod gets to connect to each `HOST/PORT` within some 3 s. Undefined when it has no tool to try with. */
    reaches(pod: Pod, addresses: string[], signal: AbortSignal): Promise<boolean | undefined>;
    private staysOpen;
    private run;
}
