import { createServer } from "node:http";

const server = createServer((_, response) => {
  response.setHeader("content-type", "application/json").end('{"status":"ok"}');
});
server.listen(0, "127.0.0.1", () => process.stdout.write(`${server.address().port}`));
