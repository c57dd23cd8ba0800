import type { Container } from "../../docker/container-types.js";
import type { RunContext } from "../context.js";
/** Does the work in a copy of a service's container that only idles: same settings, no ports, no names. */
export declare function withOneOff<T>(context: RunContext, template: Container, work: (container: Container) => Promise<T>): Promise<T>;
