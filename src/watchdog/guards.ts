import { Ledger } from "../ownership/record.js";
import { Session } from "../run/session.js";

/** Serves the guards of `up` to the programs that it left running. It is one of the run's own, so `down` ends it. */
export async function main([scratch = "", socketName]: string[]): Promise<void> {
  const ledger = Ledger.open(scratch);
  if (ledger === undefined) return;
  await Session.attach(ledger, { socketName }).context.guards.serve();
  setInterval(() => {}, 2 ** 30);
}
