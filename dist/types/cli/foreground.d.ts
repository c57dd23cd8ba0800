import type { ForegroundCommand } from "../actions/call.js";
import type { RunFlags } from "./command.js";
import type { Progress } from "./progress.js";
/** The words after `--`, as a command on the user's own stdin and output. With `json`, stdout is the RunResult's. */
export declare function foregroundCommand(argv: string[], progress: Progress, { json, isolate }: RunFlags): ForegroundCommand;
