import type { HostPort } from "./foreign.js";
import { type ComposeModel } from "./model.js";
import type { HostPath } from "./paths.js";
/** What a stack takes or changes on the machine, by name. */
export interface Claims {
    projects: string[];
    containers: Claim[];
    /** Containers whose namespaces or volumes it joins. */
    joined: Claim[];
    networks: Claim[];
    subnets: Claim[];
    volumes: Claim[];
    /** Host paths that it can write to. */
    paths: Claim[];
    ports: (HostPort & {
        service: string;
        target: number;
    })[];
    /** Image tags that it moves or removes. */
    tags: Claim[];
}
export interface Claim {
    name: string;
    service?: string;
}
export declare function noClaims(): Claims;
/** What starting the model takes, image tags aside: which of those move depends on the command. */
export declare function claimsOf(model: ComposeModel, paths: ReadonlyMap<string, HostPath>): Claims;
/** The engine's own three networks, and the modes that name no network, belong to no stack. */
export declare function isOwnable(network: string): boolean;
export declare function mergeClaims(all: Claims[]): Claims;
