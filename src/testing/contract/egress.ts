import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { ROLE_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { credentials, SECRET_NAME } from "./credentials.js";
import { leavesNothing } from "./lifecycle.js";
import { type Outside, startOutside, wget } from "./outside.js";
import { refusesWithout } from "./refusal.js";
import { CONTAINER_PORT, type Sample } from "./sample.js";
import { Specimen } from "./specimen.js";
import type { Trial } from "./trial.js";

/** For an attempt that should go nowhere. Too short a wait could only hide a route, never invent one. */
const IN_VAIN = { direct: true, seconds: 1 };

export async function egress(trial: Trial): Promise<void> {
  if (!trial.harness.provider.capabilities.egress) return refusesWithout(trial, { egress: { allow: [] } });
  const outside = await startOutside(trial);
  const secret = `secret-${randomUUID()}`;
  const specimen = await Specimen.launch(trial, gatedSample(outside, secret));
  const { address, allowed, denied } = outside;
  await inside(trial, specimen);
  await beyond(trial, specimen, outside);
  await credentials(trial, specimen, outside, secret);

  await trial.row("with the gate down there is no route", async () => {
    const engine = await engineOf(specimen.context);
    const label = [`${SLOT_LABEL}=${specimen.context.place.slot}`, `${ROLE_LABEL}=gate`];
    for (const { Id } of await engine.containers.list({ label })) await engine.containers.remove(Id);
    const url = `http://${address}:${allowed.port}/`;
    equal(await specimen.sh("web", `${wget(url, { seconds: 1 })} & ${wget(url, IN_VAIN)}; wait`), "");
  });
  await trial.row("a gated stack leaves nothing", () => leavesNothing(trial, specimen));
  await trial.row("allowed and denied destinations are events of the RunResult", async () => {
    const { events } = await specimen.end();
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
export async function hostPorts(trial: Trial): Promise<void> {
  if (!trial.harness.provider.capabilities.egress) return;
  const { allowed, live, pin } = await startOutside(trial);
  const service = { script: "serve", serves: true, compose: { extra_hosts: pin("host.invalid") } };
  const specimen = await Specimen.launch(trial, {
    services: { web: service, api: service },
    manifest: { live: { targets: { old: `http://127.0.0.1:${live.port}` } } },
    composeOptions: { share: [`api:host-port:${live.port}`] },
  });
  const fetch = (from: string, port: number): Promise<string> =>
    specimen.sh(from, wget(`http://host.invalid:${port}/`));
  await trial.row("a name for the host reaches its listeners, and no live port", async () => {
    match(await fetch("web", allowed.port), /"method":"GET"/);
    doesNotMatch(await fetch("web", live.port), /"method"/);
  });
  await trial.row("a share line opens a live port to its service", async () => {
    match(await fetch("api", live.port), /"method":"GET"/);
  });
}

function gatedSample({ address, allowed, live, pin }: Outside, secret: string): Sample {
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

async function inside(trial: Trial, specimen: Specimen): Promise<void> {
  const { slot } = specimen.context.place;
  const url = (host: string): string => `http://${host}:${CONTAINER_PORT}/slot`;
  await trial.row("behind the gate, published ports answer once the stack is ready", async () => {
    deepEqual([await specimen.ask("web"), await specimen.ask("db")], [slot, slot]);
  });
  await trial.row("services reach each other and themselves, with and without the proxy variables", async () => {
    const calls = [wget(url("db")), wget(url("web"), { direct: true }), wget(url("127.0.0.1"))];
    equal(await specimen.sh("api", calls.join("; ")), slot.repeat(calls.length));
  });
  await trial.row("the gate does not join networks that the stack keeps apart", async () => {
    const [address] = (await specimen.sh("db", "hostname -i")).split(" ");
    equal(await specimen.sh("web", `${wget(url(address ?? ""))}; ${wget(url(address ?? ""), IN_VAIN)}`), "");
  });
}

async function beyond(trial: Trial, specimen: Specimen, { address, allowed, denied, live }: Outside): Promise<void> {
  const reaches = async (script: string): Promise<void> => match(await specimen.sh("web", script), /"method":"GET"/);
  const reachesNot = async (origin: Outside["denied"], ...scripts: string[]): Promise<void> => {
    origin.requests.length = 0;
    await specimen.sh("web", `${scripts.join(" & ")} & wait`);
    deepEqual(origin.requests, [], "the origin was reached");
  };
  await trial.row("an allowed address is reached", () => reaches(wget(`http://${address}:${allowed.port}/`)));
  await trial.row("a wildcard admits a name under it", () => reaches(wget(`http://any.wild.invalid:${denied.port}/`)));
  await trial.row("an allowed name is reached without the proxy variables", () =>
    reaches(wget(`http://other.invalid:${allowed.port}/`, { direct: true })),
  );
  await trial.row("the host's other ports are not reached, by any of its addresses", () => {
    const gateway = "$(ip -4 route | awk '/ src / { sub(/0[/].*/, 1, $1); print $1; exit }')";
    const [plain = "", near = ""] = [address, gateway].map((host) => `http://${host}:${denied.port}/`);
    return reachesNot(denied, wget(plain), wget(plain, IN_VAIN), wget(near, IN_VAIN));
  });
  await trial.row("a look-alike name is not reached", () => {
    const url = `http://api.invalid.denied.invalid:${allowed.port}/`;
    return reachesNot(allowed, wget(url), wget(url, { direct: true }));
  });
  await trial.row("a wildcard does not open a port of the live stack", () =>
    reachesNot(live, wget(`http://any.wild.invalid:${live.port}/`)),
  );
  await trial.row("a service has no IPv6 address with which to reach the host", async () => {
    equal(await specimen.sh("web", "grep -v ' lo$' /proc/net/if_inet6"), "");
  });
}
