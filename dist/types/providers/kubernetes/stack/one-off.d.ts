import type { RunContext } from "../../../context.js";
import type { Api } from "../../../platforms/kubernetes/api.js";
import type { Pod, PodSpec } from "../../../platforms/kubernetes/objects.js";
import type { NamespaceWatch } from "./watch.js";
export interface OneOff {
    service: string;
    spec: PodSpec;
    container: string;
}
/** Lends a pod like the service's in which nothing runs, for a Job that is done or a service that is down. */
export declare function withOneOff<T>({ place, signal }: Pick<RunContext, "place" | "signal">, { api, namespace, watch }: {
    api: Api;
    namespace: string;
    watch: NamespaceWatch;
}, { service, spec, container }: OneOff, use: (pod: Pod) => Promise<T>): Promise<T>;
