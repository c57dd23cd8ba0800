import { createInterface } from "node:readline";
import { Members } from "./members.js";
import { engineNames } from "./names.js";
import type { Report, SidecarConfig } from "./protocol.js";
import { openSidecar } from "./server.js";

const lines = createInterface({ input: process.stdin });

lines.once("line", async (first) => {
  const config: SidecarConfig = JSON.parse(first);
  const members = new Members(report);
  const { inside, reverse } = members;
  lines.on("line", (line) =>
    line.startsWith("{") ? members.take(JSON.parse(line)) : report({ type: "sync", token: line }),
  );
  await openSidecar(config, { ...engineNames(), ...(config.byRoster && { inside, reverse }) }, report);
  // One connection's fault must not take the whole stack's ports down. A message could quote a secret; a name cannot.
  process.on("uncaughtException", (error: NodeJS.ErrnoException) => console.error(error.code ?? error.name));
  report({ type: "ready" });
});

function report(message: Report): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}
