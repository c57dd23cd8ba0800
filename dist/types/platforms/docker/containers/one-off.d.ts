import type { PlatformContext } from "../../../context.js";
import type { Container } from "../engine/container-types.js";
/** Does the work in a copy of a service's container that only idles: same settings, no ports, no names. */
export declare function withOneOff<T>(context: PlatformContext, template: Container, work: (container: Container) => Promise<T>): Promise<T>;
