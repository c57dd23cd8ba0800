import { type KubeObject } from "../objects.js";
import type { Draft, Facts } from "./rule.js";
/** The run reaches every Service through the API server, so none needs an address outside the cluster. */
export declare function services(draft: Draft): void;
export declare function hostPorts(draft: Draft): void;
/** A second route for a host splits its traffic with the live one, and so does one for no host in particular. */
export declare function routes(draft: Draft, facts: Facts): void;
export declare function annotations(draft: Draft): void;
export declare function hostsOf(route: KubeObject): string[];
