import type { Filters } from "../engine/transport.js";
import type { Call, Passage } from "./call.js";
import type { Setting } from "./setting.js";
/** For a call of Podman's own API that is not a read. True when it passes as it is, false when Docker's rules apply. */
export declare function admitLibpod(call: Call): Promise<boolean>;
/** A client that waits for a container to be healthy asks for it again and again. */
export declare function checkHealthIfDue(_: Call, { engine, owners }: Setting, name: string): Promise<undefined>;
/** Podman 4 would prune a volume that meets any one filter, whoever's it is. */
export declare function pruneVolumes({ engine, context }: Setting, filters: Filters): Promise<Passage>;
