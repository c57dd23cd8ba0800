import type { JsonSchemaType, JsonSchemaValidator, Tool } from "@modelcontextprotocol/client";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";
import { suggest } from "../../../manifest/nearest.js";

/** Compares arguments with the input schema that the tool itself publishes. */
export class DriftCheck {
  private readonly ajv = new AjvJsonSchemaValidator();
  private readonly validators = new WeakMap<Tool, JsonSchemaValidator<unknown> | undefined>();

  /** What does not fit, as a sentence. */
  of(tool: Tool, args: Record<string, unknown>): string | undefined {
    const { properties, additionalProperties, patternProperties } = tool.inputSchema;
    // Most servers drop an argument that they do not know, so a misspelt one would go unnoticed.
    const known = properties && !additionalProperties && !patternProperties ? Object.keys(properties) : undefined;
    const unknown = known ? Object.keys(args).filter((key) => !known.includes(key)) : [];
    const faults = unknown.map((key) => `it has no argument "${key}"${suggest(key, known ?? [])}`);
    const invalid = this.validatorFor(tool)?.(args).errorMessage;
    if (invalid) faults.push(invalid.replace(/(^|, )data(\/?)/g, (_, lead, slash) => `${lead}args${slash && "."}`));
    if (faults.length === 0) return undefined;
    return `the arguments do not fit the input schema of ${tool.name}: ${faults.join("; ")}`;
  }

  private validatorFor(tool: Tool): JsonSchemaValidator<unknown> | undefined {
    if (!this.validators.has(tool)) this.validators.set(tool, this.compile(tool));
    return this.validators.get(tool);
  }

  private compile({ inputSchema }: Tool): JsonSchemaValidator<unknown> | undefined {
    try {
      return this.ajv.getValidator(inputSchema as JsonSchemaType);
    } catch {
      // A schema that cannot be compiled says nothing about the arguments.
      return undefined;
    }
  }
}
