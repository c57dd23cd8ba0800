import type { RunContext } from "../../../context.js";
import type { ComposeModel } from "../../../isolation/model.js";
import type { Request } from "./request.js";
export interface ScriptModel {
    model: ComposeModel;
    /** The flags and variables with which the launch feeds a model back to Compose. */
    flags: string[];
    variables: Record<string, string>;
}
/** Makes the models that scripts' commands act on, by the launch's own rules, and what their containers need. */
export declare class ScriptModels {
    private readonly run;
    /** Of a sidecar that a script needed before there was a launch. */
    private earlySidecar;
    constructor(run: RunContext);
    modelFor(request: Request): Promise<ScriptModel>;
    close(): Promise<void>;
    private get isBehindSidecar();
    /** Behind the launch's sidecar or routers. */
    private connect;
    private prepare;
}
