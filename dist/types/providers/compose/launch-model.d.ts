import type { ComposeModel, ComposeService } from "../../isolation/model.js";
export interface Roles {
    /** Services that are created but never started: each is the template of its one-off containers. */
    dormant?: string[];
    /** Services whose compose file said to restart them always. */
    daemons?: string[];
}
/** From the model as the compose files have it. */
export declare function rolesOf({ model, dormant }: {
    model: ComposeModel;
    dormant: string[];
}): Roles;
/** The model that Compose creates containers from, once its images are there. */
export declare function launchModel(model: ComposeModel, roles: Roles): {
    model: ComposeModel;
    dormant: Set<string>;
};
/** The images that hooks run and that services mount, other than services' own, each as a service to pull. */
export declare function otherImages({ name, services }: ComposeModel): ComposeModel;
/** Compose runs hooks, and from version 5 copies files in, only when it starts the container itself. */
export declare function needsComposeToStart(service: ComposeService): boolean;
/** A model of that one service, so that Compose waits for no other and starts no other. */
export declare function alone(model: ComposeModel, name: string): ComposeModel;
/** An empty volume is filled from the image of a container as that is created, so its other users must wait. */
export declare function sharesVolume(model: ComposeModel, name: string): boolean;
/**
 * The services whose mounts and network may be set up while they wait for their dependencies, with no other service
 * the wiser. From then on their names resolve, which a service beside them could take for their start.
 */
export declare function preparable(model: ComposeModel): Set<string>;
/** Direct or not. */
export declare function dependenciesOf({ services }: ComposeModel, name: string): Set<string>;
