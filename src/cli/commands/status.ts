import { interruptSignal } from "../../host/interrupt.js";
import type { Instance } from "../../providers/provider.js";
import { scanSources } from "../../run/kept/snapshot.js";
import { describeChanges } from "../../run/kept/update.js";
import { Session } from "../../run/session.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";
import { addressesOf, describeLease, type KeptFlags, keptRun, summaryOf, table } from "../kept.js";

/** It shows none of the stack's output, and so needs no secret. */
export const command: Command<KeptFlags> = async ([manifest], { slot, json }) => {
  const ledger = await keptRun({ slot, manifest });
  const { record } = ledger;
  const session = Session.attach(ledger, { signal: interruptSignal() });
  try {
    const [scan] = await Promise.all([scanSources(session.context), session.attachStack()]);
    const services = await Promise.all(
      Object.entries(record.layout?.services ?? {}).map(async ([name, service]) => {
        const instances = (await session.stack?.observe(name)) ?? [];
        return { name, service, instances, state: [...new Set(instances.map(stateOf))].join(", ") || "not running" };
      }),
    );
    const changes = scan?.changes ?? [];
    const unfinished = scan?.snapshot.unfinished !== undefined;
    if (json) {
      const entries = services.map(({ name, service: { ports }, state, instances }) => [
        name,
        { state, ports, instances },
      ]);
      const changed = changes.map(({ path }) => path);
      printJson({ ...summaryOf(record), services: Object.fromEntries(entries), changed, unfinished });
      return EXIT.pass;
    }
    console.log(
      [
        describeLease(record),
        ...table(services.map(({ name, state, service }) => [name, state, addressesOf(service).join(", ")])),
        ...(unfinished ? ["Its last update did not finish. `testenv test` tries again."] : []),
        ...(changes.length > 0 ? [`Changed since: ${describeChanges(record.place, changes)}`] : []),
      ].join("\n"),
    );
    return EXIT.pass;
  } finally {
    await session.close();
  }
};

function stateOf({ status, health, exitCode }: Instance): string {
  if (status === "created") return "not started";
  return health ?? (exitCode === undefined ? status : `${status} (${exitCode})`);
}
