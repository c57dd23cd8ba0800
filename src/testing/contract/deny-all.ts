import { deepEqual, equal, match, ok } from "node:assert/strict";
import { stackPlatform } from "../../platforms/registry.js";
import { startEchoOrigin } from "./echo-origin.js";
import { leavesNothing } from "./lifecycle.js";
import { wget } from "./origins.js";
import { CONTAINER_PORT } from "./sample.js";
import { describe, SampleRun } from "./sample-run.js";
import type { Suite } from "./suite.js";

const SERVER = { script: "serve", serves: true };

/** The egress rows of a provider without a gate: under `allow: []` there is no route, or there is no stack. */
export async function deniesAll(suite: Suite): Promise<void> {
  const origin = await startEchoOrigin();
  suite.defer(origin.close);
  const open = await SampleRun.launch(suite, { services: { web: SERVER } });
  const host = `http://${await stackPlatform(open.context.loaded).hostAddress(open.context)}:${origin.port}/`;
  await suite.row("without egress, a service reaches the host", async () => {
    match(await open.sh("web", wget(host)), /"method":"GET"/);
  });

  const run = await SampleRun.attempt(suite, {
    services: { web: SERVER, db: SERVER },
    launch: { egress: { allow: [] } },
  });
  const { problem, context } = run;
  if (problem) {
    await suite.row("egress that cannot be enforced is refused before anything starts", () => {
      ok(
        problem.phase === "setup" && problem.status === "fail" && /egress/.test(problem.error ?? ""),
        describe(problem),
      );
      equal(context.ledger.record.layout, undefined);
    });
  } else {
    const url = (name: string): string => `http://${name}:${CONTAINER_PORT}/slot`;
    await suite.row("with no egress, services answer the host and each other", async () => {
      deepEqual([await run.ask("web"), await run.sh("web", wget(url("db")))], [context.place.slot, context.place.slot]);
    });
    await suite.row("with no egress, neither the host nor another stack is reached", async () => {
      const [other = ""] = (await open.sh("web", "hostname -i")).split(" ");
      const attempts = [host, url(other)].map((to) => wget(to, { direct: true, seconds: 1 }));
      equal(await run.sh("web", `${attempts.join(" & ")} & wait`), "");
    });
  }
  await suite.row("a stack that asked for egress leaves nothing", () => leavesNothing(suite, run));
}
