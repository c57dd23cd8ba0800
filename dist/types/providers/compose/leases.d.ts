import type { RunContext } from "../../context.js";
import { type ComposeModel } from "../../isolation/model.js";
import { type LeasedPublication, type Publication, type Publications } from "../../isolation/publications.js";
import type { PublishedPort } from "../layout.js";
/** The ports to publish. `images` has the image to ask for each service's EXPOSE, where that image may be here. */
export declare function findPublications(context: RunContext, model: ComposeModel, images: (service: string) => string | undefined): Promise<Publications>;
/** Gives each container port its host port. Asked again, in any process of the run, it keeps its earlier answers. */
export declare function leasePorts(context: RunContext, model: ComposeModel, list: Publication[]): Promise<LeasedPublication[]>;
/** A lease as the run record has it. `host` is where this process dials published ports. */
export declare function publishedPort({ target, protocol, port, was }: LeasedPublication, host: string): PublishedPort;
