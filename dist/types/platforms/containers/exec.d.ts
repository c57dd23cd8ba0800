import { Failure } from "../../errors.js";
import type { Exit } from "../../host/programs.js";
import type { ExecRequest } from "../../providers/provider.js";
/** Starts a program in one container, and resolves to its exit code. `signal` only hangs up. */
export type Exec = (command: Pick<ExecRequest, "argv" | "env" | "cwd" | "input" | "terminal" | "signal" | "onOutput">) => Promise<number>;
/** Runs a program in a running container. A timeout or an abort ends its whole process tree there. */
export declare function execIn(exec: Exec, service: string, request: ExecRequest): Promise<Exit>;
export declare function cannotRun(service: string, enginesWords: string): Failure;
