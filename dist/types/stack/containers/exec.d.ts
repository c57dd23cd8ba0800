import type { Container } from "../../docker/container-types.js";
import type { Engine } from "../../docker/engine.js";
import type { Exit } from "../../host/programs.js";
import { Failure } from "../../manifest/problem.js";
import type { ExecRequest } from "../provider.js";
/** Runs a program in a running container. A timeout or an abort ends its whole process tree there. */
export declare function execIn(engine: Engine, { Id }: Container, service: string, request: ExecRequest): Promise<Exit>;
export declare function cannotRun(service: string, enginesWords: string): Failure;
