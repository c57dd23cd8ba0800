import type { Container } from "../../docker/container-types.js";
import { Failure } from "../../manifest/problem.js";
import type { Watch } from "./watch.js";
/** A failure that reads "service db `happened`", with the last output of its health check. */
export declare function blame(container: Container, happened: string, help?: string): Failure;
export declare function blameExit(watch: Watch, container: Container, more?: string): Failure;
export declare function nameOf(container: Container): string;
