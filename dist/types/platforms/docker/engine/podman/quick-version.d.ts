import type { Transport } from "../transport.js";
/**
 * Lends `use` a `DOCKER_HOST` for calls that do not take their connection over. Compose asks for the version before it
 * creates a container, to learn that of the API. Podman takes half a second to answer, since it asks the package
 * manager about each of its programs, so that one call is answered here.
 */
export declare function withQuickVersion<T>(api: Transport, scratch: string, use: (host: string) => Promise<T>): Promise<T>;
