import { NoAnswer } from "../../errors.js";
/** A message that an MCP server did not take. */
export declare class McpRejection extends NoAnswer {
    /** Of the HTTP response. */
    readonly status: number | undefined;
    /** The server answered with a JSON-RPC error. */
    readonly inProtocol: boolean;
    constructor(message: string, cause: unknown, 
    /** Of the HTTP response. */
    status: number | undefined, 
    /** The server answered with a JSON-RPC error. */
    inProtocol: boolean);
}
export declare function statusOf(error: unknown): number | undefined;
