import type { Container } from "../engine/container-types.js";
import type { Watch } from "./watch.js";
/** How long a container must stay up before it is taken to be meant to. */
declare const PATIENCE_MS: {
    atRest: number;
    daemon: number;
    unknown: number;
    job: number;
    server: number;
};
/**
 * For a container with no health check, which nothing waits for. No compose file says whether that is a one-shot,
 * so it is watched until it exits, listens, or has stayed up for long enough. Resolves to false if still in doubt.
 */
export declare function settles(watch: Watch, known: Container, serves?: boolean): Promise<boolean>;
export declare function kindOf(container: Container, serves?: boolean): keyof typeof PATIENCE_MS;
/** Whether a service's name and command say that it runs once, and nothing in them says otherwise. */
export declare function looksLikeJob(name: string, command: string[]): boolean;
export {};
