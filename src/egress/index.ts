import type { RunContext } from "../context.js";
import type { ComposeModel } from "../isolation/model.js";
import type { LeasedPublication } from "../isolation/publications.js";
import type { Draft } from "../isolation/rule.js";
import { renderText } from "../manifest/template.js";
import { engineOf } from "../platforms/docker/connection.js";
import { unlessMissing } from "../platforms/docker/engine/engine.js";
import { harden } from "../providers/compose/hardening.js";
import type { Stack } from "../providers/provider.js";
import { sidecarName } from "./container.js";
import { enclose } from "./enclose.js";
import { hostReferences, mayNameHost, refuseHostPort } from "./host-names/addresses.js";
import { routeHostNames } from "./host-names/index.js";
import { viewHost } from "./machine.js";
import { concealInModel, credentialsOf } from "./placeholders.js";
import { matches, parseRule, parseRules } from "./sidecar/rules.js";
import { startSidecar } from "./start.js";
import { SIDECAR_STOPPED, SidecarWatch } from "./watch.js";
import { allowList, proxyPortOf } from "./wiring.js";

export { withPlaceholders } from "./placeholders.js";

/** The last step of isolation: limits on every container, and what the stack may reach outside itself. */
export async function confine(context: RunContext, draft: Draft): Promise<void> {
  const { phases, requires } = context.loaded.manifest;
  const { hardening, egress } = phases.launch ?? {};
  const memory = requires?.profiles?.[context.place.profile]?.mem;
  if (hardening || memory) harden(draft, hardening ?? {}, await (await engineOf(context)).info(), memory);
  if (egress) restrictEgress(context, draft);
  else if (mayNameHost(draft.model)) await guardHostPorts(context, draft);
}

/** The sidecar, or without `egress` a router, is there before any service, and `launch` gets the model that depends on it. */
export async function launchWithEgress(
  context: RunContext,
  { model, ports }: { model: ComposeModel; ports: LeasedPublication[] },
  launch: (model: ComposeModel) => Promise<Stack>,
): Promise<Stack> {
  if (!context.loaded.manifest.phases.launch?.egress) return launch(await routeHostNames(context, model, ports));
  const { watch, model: gated } = await startSidecar(context, model, ports);
  try {
    return watch.around(await launch(gated));
  } catch (error) {
    await watch.flush();
    watch.close();
    throw error;
  }
}

/** Asks the engine and not the manifest, which may have been edited since the launch. */
export async function attachWithEgress(context: RunContext, stack: Stack): Promise<Stack> {
  const engine = await engineOf(context);
  const container = await unlessMissing(engine.containers.inspect(sidecarName(context.place.project)));
  if (container?.State.Running)
    return (await (await SidecarWatch.open(context, container.Id)).keepInformed()).around(stack);
  if (container) context.journal.warn(SIDECAR_STOPPED);
  return stack;
}

function restrictEgress(context: RunContext, draft: Draft): void {
  const allow = allowList(context);
  const credentials = credentialsOf(context);
  const hosts = credentials.flatMap((credential) => credential.hosts.map((host) => renderText(host, context.scope)));
  for (const entry of [...allow, ...hosts].filter((text) => !parseRule(text))) {
    const message = `the egress entry "${entry}" names no host`;
    const help = "write HOST, HOST:PORT or *.DOMAIN, with no scheme or path";
    draft.refusals.push({ rule: "egress", message, help, at: ["phases", "launch", "egress"] });
  }
  const allowed = parseRules(allow);
  for (const rule of parseRules(hosts).filter(({ wildcard }) => !wildcard)) {
    if (allowed.some((other) => matches(other, rule.host, rule.port))) continue;
    draft.warn("egress", undefined, `${rule.host} has a credential but no route: add it to egress.allow`);
  }
  concealInModel(draft, credentials);
  enclose(draft, proxyPortOf(allow));
  const reach = allow.length === 0 ? "nothing else" : `${allow.join(", ")} only`;
  draft.change(
    "egress",
    undefined,
    `services reach each other and ${reach}; the egress proxy relays their published ports`,
  );
  for (const { name } of credentials) draft.change("credential", undefined, `services get a placeholder for ${name}`);
}

async function guardHostPorts(context: RunContext, draft: Draft): Promise<void> {
  const { addresses, livePorts } = await viewHost(await engineOf(context), context);
  for (const reference of hostReferences(draft.model, addresses)) {
    const holder = context.ports.holds(reference.port) ? undefined : livePorts.get(reference.port);
    if (holder !== undefined) refuseHostPort(draft, reference, holder);
  }
}
