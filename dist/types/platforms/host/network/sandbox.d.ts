import type { RunContext } from "../../../context.js";
import type { Port } from "../../routes.js";
import type { Means } from "./means.js";
/**
 * For where no private network can be had. Variables name the copy's ports, free ports are listened on, and the rest
 * are denied by macOS's sandbox, which cannot redirect.
 */
export declare function sandboxMeans(context: RunContext): Means;
/**
 * A host can only be `localhost`, which is every address of this Mac, or `*`. `localhost` misses `::ffff:127.0.0.1`,
 * which is how Java and gRPC dial, so over IPv6 the port is denied on every host.
 */
export declare function sandboxProfile(ports: Port[], readOnly?: string[]): string;
