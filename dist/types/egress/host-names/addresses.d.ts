import type { ComposeModel } from "../../isolation/model.js";
import type { Draft } from "../../isolation/rule.js";
/** A setting that leads to a port of the host by its address, where no router can stand as one does behind a name. */
export interface HostReference {
    service: string;
    /** Such as `DATABASE_URL`, or `its command`. */
    setting: string;
    host: string;
    port: number;
}
/** Whether any setting holds an address, so that the engine is worth asking. */
export declare function mayNameHost(model: ComposeModel): boolean;
export declare function hostReferences(model: ComposeModel, addresses: string[]): HostReference[];
export declare function refuseHostPort(draft: Draft, { service, setting, host, port }: HostReference, holder: string): void;
