import { type Duplex } from "node:stream";
import type { ImageWork } from "./image-work.js";
/** Relays BuildKit's gRPC between two connections that were upgraded to HTTP/2. A build's tags are only in here. */
export declare function relayBuildKit(client: Duplex, engine: Duplex, images: ImageWork, track: (work: Promise<unknown>) => void): void;
