import type { LogOptions } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
/** For a service's container that a script is about to remove. A log that cannot be read must not prevent that. */
export declare function keepLog(engine: Engine, scratch: string, container: Container): Promise<void>;
/** What the service's removed containers wrote. */
export declare function keptLog(scratch: string, project: string, service: string): AsyncGenerator<Uint8Array>;
export declare function keptPath(scratch: string, project: string, service: string): string;
/** The replicas' output: one after another, or as it comes when following. */
export declare function logsOf(engine: Engine, all: Container[], options: LogOptions): AsyncGenerator<Uint8Array>;
