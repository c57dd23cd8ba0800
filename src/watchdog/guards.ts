import { writeFileSync } from "node:fs";
import { Ledger } from "../ownership/record.js";
import { Session } from "../run/session.js";

/** Serves the guards of `up` to the programs that it left running. It is one of the run's own, so `down` ends it. */
export async function main([scratch = "", socketName, serving = ""]: string[]): Promise<void> {
  const ledger = Ledger.open(scratch);
  if (ledger === undefined) return;
  const { guards, program } = Session.attach(ledger, { socketName }).context;
  // Wrapping a command opens the sockets and ports that the running ones were told of.
  await guards.wrap(program({ run: "" })).finally(() => writeFileSync(serving, ""));
  setInterval(() => {}, 2 ** 30);
}
