import type { RunContext } from "../../context.js";
import { type ComposeModel } from "../../isolation/model.js";
import { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import { type ComposeOptions } from "./declaration.js";
export declare const AT_COMPOSE: string[];
export interface Resolved {
    cli: ComposeCli;
    /** The compose files, and the env files that they are interpolated from. */
    from: {
        files: string[];
        envFiles: string[];
    };
    /** Under the run's project name. */
    model: ComposeModel;
    /** The project that a plain `docker compose up` would make. */
    ownProject: string | undefined;
    /** Services that would not start, but in which the manifest runs commands. */
    dormant: string[];
}
/** What a script's own Compose command adds to the stack. With `services`, they alone start. */
export interface Additions {
    files?: string[];
    /** The files stand in place of the launch's. */
    alone?: boolean;
    envFiles?: string[];
    profiles?: string[];
    services?: string[];
}
interface Source {
    options: ComposeOptions;
    files: string[];
    envFiles: string[];
    /** The manifest's `env`. */
    variables: Record<string, string>;
}
/** What `launch.compose` has Compose read. */
export declare function sourceOf(context: RunContext): Source;
/** Has Compose read the stack that `launch.compose` describes. */
export declare function resolveStack(context: RunContext, added?: Additions): Promise<Resolved>;
export {};
