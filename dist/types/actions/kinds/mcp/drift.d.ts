import type { Tool } from "@modelcontextprotocol/client";
/** Compares arguments with the input schema that the tool itself publishes. */
export declare class DriftCheck {
    private readonly ajv;
    private readonly validators;
    /** What does not fit, as a sentence. */
    of(tool: Tool, args: Record<string, unknown>): string | undefined;
    private validatorFor;
    private compile;
}
