import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
interface Files {
    cwd: string;
    env: Record<string, string>;
    flags: string[];
    services?: string[];
}
/** The model that the files give outside a run: with their own project name, and their own ports in place of leased ones. */
export declare function modelAsWritten(context: RunContext, { cwd, env, flags, services }: Files): Promise<ComposeModel | undefined>;
/** The same for a project that a script started. Compose notes its files on each container. */
export declare function projectAsWritten(context: RunContext, project: string): Promise<ComposeModel | undefined>;
export {};
