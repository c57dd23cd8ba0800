import type { ManifestPath } from "../errors.js";
import { type ComposeModel } from "./model.js";
import type { Refusal } from "./outcome.js";
/** Past this many, as with a media server's range, a service's ports are published only when addressed. */
export declare const MOST_PORTS = 256;
/** One container port that the run publishes. */
export interface Publication {
    service: string;
    /** The service whose network namespace holds the port: another one under `network_mode: service:`. */
    holder: string;
    target: number;
    protocol: "tcp" | "udp";
    /** The manifest's names for it, such as `db` and `db_5432`. */
    keys: string[];
    /** The host ports that the compose files gave it. */
    was: string[];
}
export interface LeasedPublication extends Publication {
    port: number;
    /** One port for each replica, `port` among them. */
    range: [first: number, last: number];
}
export interface Publications {
    /** Each service's default port comes before its others. */
    list: Publication[];
    /** Addressed services whose port only their image can tell. */
    askImage: string[];
    refusals: Refusal[];
}
/** `keys` are the ports that the manifest addresses; `exposed` is what each service's image exposes, where known. */
export declare function publicationsOf(model: ComposeModel, keys: string[], exposed?: ReadonlyMap<string, string[]>, places?: ReadonlyMap<string, ManifestPath>): Publications;
/** A range stands for the ports from which the engine would have taken one for each replica. */
export declare function formerPorts({ was }: Pick<Publication, "was">): number[];
