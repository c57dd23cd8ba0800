import { Failure } from "../../../errors.js";
import type { Container } from "../engine/container-types.js";
import type { Watch } from "./watch.js";
/** The container has ended, or keeps doing so. */
export declare class ExitFailure extends Failure {
}
/** A failure that reads "service db `happened`", with the last output of its health check. */
export declare function blame(container: Container, happened: string, help?: string): Failure;
export declare function blameExit(watch: Watch, container: Container, more?: string): Failure;
export declare function outOfMemory({ engine }: Watch, { HostConfig: { Memory } }: Container): string;
export declare function nameOf(container: Container): string;
