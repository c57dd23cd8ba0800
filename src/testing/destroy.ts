import { UsageError } from "../errors.js";
import { Ledger } from "../ownership/record.js";
import { releaseAfresh } from "../ownership/release.js";
import { terminalReport } from "../report/terminal.js";
import { finish } from "../run/finish.js";
import { teardown } from "../run/phases/index.js";
import { readProvenance } from "../run/provenance.js";
import type { Session } from "../run/session.js";
import { TeardownIncompleteError } from "./errors.js";

interface Destroyer {
  destroy(): Promise<void>;
  /** Closes the session and leaves the stack. */
  letGo(): Promise<void>;
  /** Throws once either has been called. */
  requireOpen(): void;
}

/** Calls take turns, and only the first has the session. */
export function destroyer(session: Session): Destroyer {
  let open = true;
  let last: Promise<unknown> = Promise.resolve();
  const inTurn = (work: (wasOpen: boolean) => Promise<void>): Promise<void> => {
    const wasOpen = open;
    open = false;
    const done = last.then(() => work(wasOpen));
    last = done.catch(() => {});
    return done;
  };
  return {
    destroy: () => inTurn((wasOpen) => destroy(session, wasOpen)),
    letGo: () => inTurn(async (wasOpen) => (wasOpen ? session.close() : undefined)),
    requireOpen(): void {
      if (!open) throw new UsageError(`this handle on ${session.context.place.slot} has been destroyed or disposed of`);
    },
  };
}

async function destroy(session: Session, open: boolean): Promise<void> {
  const { loaded, ledger, place } = session.context;
  // Without its record, another handle has torn the stack down already: there is no run left to check.
  if (open && Ledger.open(place.scratch) !== undefined) {
    await teardown(session);
    const { result, folder } = await finish(session, {
      provenance: await readProvenance(loaded),
      unrun: "the suite has the tests",
    });
    if (result.phases.at(-1)?.status === "pass") return;
    const report = terminalReport(result, { color: false, folder, source: loaded.sources });
    throw new TeardownIncompleteError(`${place.slot} cannot be called clean\n${report}`, result);
  }
  if (open) await session.close();
  const remaining = await releaseAfresh(Ledger.open(place.scratch)?.record ?? { ...ledger.record, files: [] });
  if (remaining.length > 0)
    throw new TeardownIncompleteError(
      `${place.slot} cannot be called clean. What remains:\n- ${remaining.join("\n- ")}`,
    );
}
