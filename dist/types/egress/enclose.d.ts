import type { ComposeModel } from "../isolation/model.js";
import type { Draft } from "../isolation/rule.js";
/** The sidecar's name on every network of the stack. */
export declare const SIDECAR_HOST = "testenv-gate";
/** Leaves the services no route but to each other and to the sidecar. */
export declare function enclose(draft: Draft, proxyPort: number): void;
/** The keys of the networks that a service is on, its own or through `network_mode: service:`. */
export declare function networksOf(model: ComposeModel, name: string): string[];
/** Every name by which other services know this one. */
export declare function namesOf(model: ComposeModel, name: string): string[];
