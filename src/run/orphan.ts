import type { Ledger } from "../ownership/record.js";
import { Session } from "./session.js";
import { runTeardownCommands } from "./teardown.js";

/** The manifest's own teardown commands, for a run whose owner is gone. */
export async function tearDownOrphan(ledger: Ledger): Promise<void> {
  const session = Session.attach(ledger, {});
  try {
    await runTeardownCommands(session, (part) => part().catch(() => {}));
  } finally {
    await session.close();
  }
}
