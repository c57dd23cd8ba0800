import type { PlatformContext } from "../../../../context.js";
import { type Enclosure } from "./enclosure.js";
/**
 * For where an ordinary user may make no namespace. The container has the host's folders at their own paths, and its
 * processes. It sets the network up as root, and then becomes the caller.
 */
export declare function containerEnclosure(context: PlatformContext): Enclosure;
