import { type Api } from "../../platforms/kubernetes/api.js";
import { type Fault, type KubeObject } from "./objects.js";
interface Where {
    api: Api;
    namespace: string;
    signal: AbortSignal;
}
/** What a dry run does not find: a node port that is out of the cluster's range, or that the files give out twice. */
export declare function nodePortFaults(where: Where, services: KubeObject[]): Promise<Fault[]>;
export {};
