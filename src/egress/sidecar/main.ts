import { createInterface } from "node:readline";
import { engineNames } from "./names.js";
import type { Report } from "./protocol.js";
import { openSidecar } from "./server.js";

const lines = createInterface({ input: process.stdin });

lines.once("line", async (config) => {
  lines.on("line", (token) => report({ type: "sync", token }));
  await openSidecar(JSON.parse(config), engineNames(), report);
  // One connection's fault must not take the whole stack's ports down. A message could quote a secret; a name cannot.
  process.on("uncaughtException", (error: NodeJS.ErrnoException) => console.error(error.code ?? error.name));
  report({ type: "ready" });
});

function report(message: Report): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}
