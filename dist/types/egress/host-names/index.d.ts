import type { RunContext } from "../../context.js";
import { type ComposeModel, type ComposeService } from "../../isolation/model.js";
import { type LeasedPublication } from "../../isolation/publications.js";
import type { Engine } from "../../platforms/docker/engine/engine.js";
import { type Port } from "../../platforms/routes.js";
import { type Pin } from "../wiring.js";
import { type Router } from "./router.js";
/** A multicast address, to which a connection fails at once. */
export declare const NOWHERE = "224.0.0.0";
/**
 * Points every name by which a service knows the host at a router of the run's, which leads the compose files' own
 * ports to the copy and refuses the live stack's. Resolves to the model to launch.
 */
export declare function routeHostNames(context: RunContext, planned: ComposeModel, published: LeasedPublication[]): Promise<ComposeModel>;
/** Resolves to a function that gives the names by which one of these services knows the host. */
export declare function hostNameFinder(context: RunContext, engine: Engine, services: ComposeService[]): Promise<(service: ComposeService) => Pin[]>;
export declare function sharedWith({ loaded }: RunContext, service: string): number[];
/** With a live port to protect the names lead nowhere, as with a router of no address. Otherwise they stay as they are. */
export declare function withoutRouter({ journal }: RunContext, name: string | undefined, live: Port[], error: unknown): Router | undefined;
export declare function pin(service: ComposeService, { name, address }: Pin): void;
