import type { EngineRequest, Transport } from "../transport.js";
/** Asks Podman for what the request would ask of Docker, and answers as Docker would. */
export declare function ask(api: Transport, major: number, request: EngineRequest, attempt?: number): Promise<unknown>;
