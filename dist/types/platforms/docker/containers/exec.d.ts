import { Failure } from "../../../errors.js";
import type { Exit } from "../../../host/programs.js";
import type { ExecRequest } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
/** Runs a program in a running container. A timeout or an abort ends its whole process tree there. */
export declare function execIn(engine: Engine, { Id }: Container, service: string, request: ExecRequest): Promise<Exit>;
export declare function cannotRun(service: string, enginesWords: string): Failure;
