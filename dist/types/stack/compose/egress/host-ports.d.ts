import type { ComposeModel } from "../../../isolation/model.js";
import type { Draft } from "../../../isolation/rule.js";
/** A setting that leads to a port of the host. */
export interface HostReference {
    service: string;
    /** Such as `DATABASE_URL`, or `its command`. */
    setting: string;
    host: string;
    port: number;
    /** Written as a name, which no `{docker_host}` of the manifest gives on every engine. */
    byName: boolean;
}
/** Whether any setting could name the host, so that the engine is worth asking. */
export declare function mayNameHost(model: ComposeModel): boolean;
export declare function hostReferences(model: ComposeModel, addresses: string[]): HostReference[];
export declare function refuseHostPort(draft: Draft, { service, setting, host, port }: HostReference, holder: string): void;
