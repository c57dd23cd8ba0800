import { UnreachableError } from "../../../errors.js";
/** No engine answered, or it stopped answering. */
export declare class EngineUnreachableError extends UnreachableError {
    readonly name = "EngineUnreachableError";
}
/** The engine answered, and refused. */
export declare class EngineError extends Error {
    readonly status: number;
    readonly name = "EngineError";
    constructor(status: number, message: string);
}
export declare function notRunning(): EngineError;
/** The request's result, or undefined when the engine has no such thing. */
export declare function unlessMissing<T>(request: Promise<T>): Promise<T | undefined>;
/** The request's result, or undefined when the engine refuses it, as it does an exec in a container that has stopped. */
export declare function unlessRefused<T>(request: Promise<T>): Promise<T | undefined>;
