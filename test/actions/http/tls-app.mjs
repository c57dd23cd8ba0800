// HTTPS and WebSocket on PORT, under a certificate that it makes as it starts.
import { execSync } from "node:child_process";
import { createServer } from "node:https";
import { WebSocketServer } from "ws";

const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout - -subj /CN=shop.test";
const pem = execSync(`openssl ${request}`, { stdio: "pipe" });

export function secureServer(answer) {
  const server = createServer({ key: pem, cert: pem }, answer);
  new WebSocketServer({ server }).on("connection", (socket) => socket.send("hello"));
  return server;
}

if (process.argv[1] === import.meta.filename) {
  secureServer(({ url, socket }, response) => {
    const location = new URLSearchParams(url.slice(1)).get("to");
    response.writeHead(location ? 302 : 200, location ? { location } : {}).end(`${socket.servername}`);
  }).listen(process.env.PORT, "127.0.0.1");
}
