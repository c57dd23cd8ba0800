// An MCP server that speaks only revision 2026-07-28: over HTTP when it has a PORT, else on stdio.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { createMcpHandler, fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

function shelves() {
  const server = new McpServer({ name: "shelves", version: "1" });
  const inputSchema = fromJsonSchema({
    type: "object",
    properties: { room: { type: "string", "x-mcp-header": "Room" } },
  });
  server.registerTool("find", { inputSchema }, ({ room }) => ({ content: [{ type: "text", text: `in ${room}` }] }));
  server.registerTool("refuse", {}, () => Promise.reject(new Error("no such shelf")));
  return server;
}

if (process.env.PORT) {
  const handler = createMcpHandler(shelves, { legacy: "reject" });
  createServer(async (request, response) => {
    const { method, headers, url } = request;
    const body = method === "POST" ? await buffer(request) : undefined;
    const answer = await handler.fetch(new Request(`http://localhost${url}`, { method, headers, body }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  }).listen(process.env.PORT, "127.0.0.1");
} else serveStdio(shelves, { legacy: "reject" });
