import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { ROLE_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { credentials, SECRET_NAME } from "./credentials.js";
import { deniesAll } from "./deny-all.js";
import { leavesNothing } from "./lifecycle.js";
import { type Origins, startOrigins, wget } from "./origins.js";
import { CONTAINER_PORT, type Sample } from "./sample.js";
import { SampleRun } from "./sample-run.js";
import type { Suite } from "./suite.js";
import { launchesPlainStack, refusesWithout } from "./undeclared.js";

/** For an attempt that should go nowhere. Too short a wait could only hide a route, never invent one. */
const IN_VAIN = { direct: true, seconds: 1 };

export async function egress(suite: Suite): Promise<void> {
  if (!suite.harness.provider.capabilities.egress) return refusesWithout(suite, { egress: { allow: [] } });
  if (suite.harness.provider.capabilities.egress === "deny-all") return deniesAll(suite);
  const origins = await startOrigins(suite);
  const secret = `secret-${randomUUID()}`;
  const run = await SampleRun.launch(suite, egressSample(origins, secret));
  const { address, allowed, denied } = origins;
  await inside(suite, run);
  await beyond(suite, run, origins);
  await credentials(suite, run, origins, secret);

  await suite.row("with the gate down there is no route", async () => {
    const engine = await engineOf(run.context);
    const label = [`${SLOT_LABEL}=${run.context.place.slot}`, `${ROLE_LABEL}=gate`];
    for (const { Id } of await engine.containers.list({ label })) await engine.containers.remove(Id);
    const url = `http://${address}:${allowed.port}/`;
    equal(await run.sh("web", `${wget(url, { seconds: 1 })} & ${wget(url, IN_VAIN)}; wait`), "");
  });
  await suite.row("a gated stack leaves nothing", () => leavesNothing(suite, run));
  await suite.row("allowed and denied destinations are events of the RunResult", async () => {
    const { events } = await run.end();
    const seen = events.map(({ type, payload }) => {
      const { service, host, port = "" } = (payload ?? {}) as Record<string, unknown>;
      return `${type} ${service} ${host}:${port}`;
    });
    const due = [
      `egress.allow web api.invalid:${allowed.port}`,
      `egress.deny web ${address}:${denied.port}`,
      "egress.deny web api.invalid.denied.invalid:",
    ];
    const missing = due.filter((event) => !seen.includes(event));
    deepEqual(missing, []);
  });
}

/** Without `egress`, a name for the host leads to its listeners, but not to the live stack's. */
export async function hostPorts(suite: Suite): Promise<void> {
  if (suite.harness.provider.capabilities.egress !== true) return launchesPlainStack(suite);
  const { allowed, live, pin } = await startOrigins(suite);
  const service = { script: "serve", serves: true, compose: { extra_hosts: pin("host.invalid") } };
  const run = await SampleRun.launch(suite, {
    services: { web: service, api: service },
    manifest: { live: { targets: { old: `http://127.0.0.1:${live.port}` } } },
    share: [`api:host-port:${live.port}`],
  });
  const fetch = (from: string, port: number): Promise<string> => run.sh(from, wget(`http://host.invalid:${port}/`));
  await suite.row("a name for the host reaches its listeners, and no live port", async () => {
    match(await fetch("web", allowed.port), /"method":"GET"/);
    doesNotMatch(await fetch("web", live.port), /"method"/);
  });
  await suite.row("a share line opens a live port to its service", async () => {
    match(await fetch("api", live.port), /"method":"GET"/);
  });
}

function egressSample({ address, allowed, live, pin }: Origins, secret: string): Sample {
  const extra_hosts = pin("api.invalid", "other.invalid", "any.wild.invalid", "api.invalid.denied.invalid");
  const environment = { TOKEN: `\${${SECRET_NAME}}` };
  const allow = [
    ...[address, "api.invalid", "other.invalid"].map((host) => `${host}:${allowed.port}`),
    "*.wild.invalid",
  ];
  return {
    services: {
      web: { script: "sleep 0.5; serve", serves: true, compose: { networks: ["front"], extra_hosts, environment } },
      api: { script: "serve", serves: true, compose: { networks: ["front", "back"] } },
      db: { script: "serve", serves: true, compose: { networks: ["back"] } },
    },
    launch: { egress: { allow, credentials: [{ secret: SECRET_NAME, hosts: ["api.invalid"] }] } },
    manifest: { requires: { secrets: [SECRET_NAME] }, live: { targets: { old: `http://127.0.0.1:${live.port}` } } },
    env: { [SECRET_NAME]: secret },
  };
}

async function inside(suite: Suite, run: SampleRun): Promise<void> {
  const { slot } = run.context.place;
  const url = (host: string): string => `http://${host}:${CONTAINER_PORT}/slot`;
  await suite.row("behind the gate, published ports answer once the stack is ready", async () => {
    deepEqual([await run.ask("web"), await run.ask("db")], [slot, slot]);
  });
  await suite.row("services reach each other and themselves, with and without the proxy variables", async () => {
    const calls = [wget(url("db")), wget(url("web"), { direct: true }), wget(url("127.0.0.1"))];
    equal(await run.sh("api", calls.join("; ")), slot.repeat(calls.length));
  });
  await suite.row("the gate does not join networks that the stack keeps apart", async () => {
    const [address] = (await run.sh("db", "hostname -i")).split(" ");
    equal(await run.sh("web", `${wget(url(address ?? ""))}; ${wget(url(address ?? ""), IN_VAIN)}`), "");
  });
}

async function beyond(suite: Suite, run: SampleRun, { address, allowed, denied, live }: Origins): Promise<void> {
  const reaches = async (script: string): Promise<void> => match(await run.sh("web", script), /"method":"GET"/);
  const reachesNot = async (origin: Origins["denied"], ...scripts: string[]): Promise<void> => {
    origin.requests.length = 0;
    await run.sh("web", `${scripts.join(" & ")} & wait`);
    deepEqual(origin.requests, [], "the origin was reached");
  };
  await suite.row("an allowed address is reached", () => reaches(wget(`http://${address}:${allowed.port}/`)));
  await suite.row("a wildcard admits a name under it", () => reaches(wget(`http://any.wild.invalid:${denied.port}/`)));
  await suite.row("an allowed name is reached without the proxy variables", () =>
    reaches(wget(`http://other.invalid:${allowed.port}/`, { direct: true })),
  );
  await suite.row("the host's other ports are not reached, by any of its addresses", () => {
    const gateway = "$(ip -4 route | awk '/ src / { sub(/0[/].*/, 1, $1); print $1; exit }')";
    const [plain = "", near = ""] = [address, gateway].map((host) => `http://${host}:${denied.port}/`);
    return reachesNot(denied, wget(plain), wget(plain, IN_VAIN), wget(near, IN_VAIN));
  });
  await suite.row("a look-alike name is not reached", () => {
    const url = `http://api.invalid.denied.invalid:${allowed.port}/`;
    return reachesNot(allowed, wget(url), wget(url, { direct: true }));
  });
  await suite.row("a wildcard does not open a port of the live stack", () =>
    reachesNot(live, wget(`http://any.wild.invalid:${live.port}/`)),
  );
  await suite.row("a service has no IPv6 address with which to reach the host", async () => {
    equal(await run.sh("web", "grep -v ' lo$' /proc/net/if_inet6"), "");
  });
}
