import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [count, ...args] = process.argv.slice(2);
const client = new Client({ name: "loop", version: "1" });
await client.connect(new StdioClientTransport({ command: process.execPath, args }));
for (let index = 0; index < Number(count); index++) {
  const { content } = await client.callTool({ name: "echo", arguments: { message: `hello ${index}` } });
  if (!content[0].text.includes(`hello ${index}`)) throw new Error("wrong answer");
}
await client.close();
