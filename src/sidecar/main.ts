import { createInterface } from "node:readline";
import { openGate } from "./gate.js";
import { engineNames } from "./names.js";
import type { Report } from "./protocol.js";

const lines = createInterface({ input: process.stdin });

lines.once("line", async (config) => {
  lines.on("line", (token) => report({ type: "sync", token }));
  await openGate(JSON.parse(config), engineNames(), report);
  report({ type: "ready" });
});

function report(message: Report): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}
