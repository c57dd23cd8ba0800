import * as z from "zod/mini";
import { about, connection, maybe, text, valueMap } from "../../../manifest/schema/scalars.js";
import type { CallKind } from "../kind.js";
import { auditConnections } from "./audit.js";

const schema = z.strictObject({
  tool: about("The name of an MCP tool.", text),
  args: maybe("The tool's arguments.", valueMap),
  connection,
});

export type ToolInvoke = z.infer<typeof schema>;

export const mcp = {
  key: "tool" as const,
  noun: "an MCP call",
  schema,
  schemaId: "tool",
  expects: {
    error: maybe(
      "MCP and GraphQL: true when the call must fail, or text that its error holds.",
      z.union([z.boolean(), text]),
    ),
  },
  endingKey: "error",
  defaultTimeoutSeconds: 30,
  usesConnections: true,
  describe: ({ tool }) => tool,
  auditManifest: auditConnections,
} satisfies CallKind<ToolInvoke>;
