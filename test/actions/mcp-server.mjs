// A small MCP server on stdio, with the behaviours that server-everything lacks.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const said = (...texts) => ({ content: texts.map((text) => ({ type: "text", text })) });
let calls = 0;
const tools = {
  whoami: () =>
    said(
      JSON.stringify({
        pid: process.pid,
        calls: ++calls,
        own: process.env.OWN,
        token: process.env.ACTIONS_RUNTIME_TOKEN,
      }),
    ),
  refuse: () => ({ ...said("no such shelf"), isError: true }),
  throw: () => Promise.reject(new Error("it broke")),
  list: () => said('{"id":1}', '{"id":2}'),
  wrapped: () => ({ ...said('{"id":1}'), structuredContent: { result: '{"id":1}' } }),
  hang: () => new Promise(() => {}),
  crash: () => new Promise(() => process.stderr.write("out of shelves\n", () => process.exit(1))),
};

const server = new Server({ name: "shelves", version: "1" }, { capabilities: { tools: {} } });
// One tool a page.
server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
  const names = Object.keys(tools);
  const at = Number(params?.cursor ?? 0);
  const nextCursor = at + 1 < names.length ? String(at + 1) : undefined;
  return { tools: [{ name: names[at], inputSchema: { type: "object" } }], nextCursor };
});
server.setRequestHandler(CallToolRequestSchema, ({ params }) => tools[params.name]());
await server.connect(new StdioServerTransport());
// It does not go when its input closes.
setInterval(() => {}, 1000);
