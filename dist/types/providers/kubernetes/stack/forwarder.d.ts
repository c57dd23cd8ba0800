import { type Pin } from "../../../platforms/kubernetes/cluster.js";
export interface Forwarding {
    pin: Pin;
    namespace: string;
    routes: {
        port: number;
        service: string;
        target: number | string;
    }[];
}
export declare function forwarderFiles(scratch: string): Record<"routes" | "process" | "listening" | "log", string>;
/** Carries each connection to a pod that the service has at that time, and keeps the recorder of logs going. */
export declare function main([scratch]: string[]): Promise<void>;
