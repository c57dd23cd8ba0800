import { type ComposeModel } from "../../isolation/model.js";
import { type LeasedPublication, type Publication, type Publications } from "../../isolation/publications.js";
import type { RunContext } from "../context.js";
/** The ports to publish. `images` has the image to ask for each service's EXPOSE, where that image may be here. */
export declare function findPublications(context: RunContext, model: ComposeModel, images: (service: string) => string | undefined): Promise<Publications>;
/** Gives each container port its host port. Asked again, it keeps its earlier answers. */
export declare class PortBook {
    private readonly context;
    private readonly leased;
    constructor(context: RunContext);
    assign(model: ComposeModel, list: Publication[]): Promise<LeasedPublication[]>;
    private lease;
    /** One port under two names has two leases. The one that setup or the compose files have already seen wins. */
    private named;
}
