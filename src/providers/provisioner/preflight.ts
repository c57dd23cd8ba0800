import type { RunContext } from "../../context.js";
import { describePaths, realPath } from "../../host/paths.js";
import { canListen } from "../../host/ports.js";
import { hostPathsOf } from "../../isolation/binds/mounts.js";
import { type Claims, mergeClaims } from "../../isolation/claims.js";
import type { ForeignResources } from "../../isolation/foreign.js";
import type { Refusal } from "../../isolation/outcome.js";
import { type Overlap, overlapsOf } from "../../isolation/overlap.js";
import { within } from "../../isolation/paths.js";
import { separationOf } from "../../isolation/separation.js";
import { engineOf } from "../../platforms/docker/connection.js";
import type { Plan } from "../provider.js";
import { commandClaims } from "./command-claims.js";
import type { ResolvedCommand } from "./commands.js";

const OWN: Record<string, string> = {
  project: "project",
  "container-name": "container names",
  namespace: "containers",
  image: "image tags",
  network: "network",
  subnet: "subnet",
  volume: "volume",
  ports: "ports",
  bind: "copy of that path",
};

export interface Verdict {
  refusals: Refusal[];
  separation: Plan["separation"];
}

/** Compares what the commands would do with all that the run does not own. */
export async function judgeCommands(
  context: RunContext,
  commands: ResolvedCommand[],
  others: ForeignResources,
): Promise<Verdict> {
  const { endpoint } = await engineOf(context);
  const judged = await Promise.all(
    commands.map(async ({ at, invocation, model }) => {
      const claims = commandClaims(invocation, model, describePaths(hostPathsOf(model), endpoint.host));
      const overlaps = overlapsOf(withoutOwnPaths(context, claims), others);
      const listeners = endpoint.remoteHost || overlaps.length > 0 ? [] : await hostListeners(context, claims);
      return { at, claims, overlaps: [...overlaps, ...listeners] };
    }),
  );
  const refusals = new Map<string, Refusal>();
  for (const { at, claims, overlaps } of judged) {
    const who = at[1] === "launch" ? "the test stack" : `the ${at[1]} command`;
    for (const overlap of overlaps.filter((it) => !isAccepted(context, it) && !refusals.has(it.deed))) {
      const { rule, service, deed, why } = overlap;
      refusals.set(deed, { rule, service, message: `${who} would ${deed}. ${why}`.trim(), help: wayOut(overlap), at });
    }
    if (context.loaded.manifest.phases.launch?.isolationChecks?.fullyProjectedPorts === false) continue;
    for (const refusal of doubledPorts(claims)) refusals.set(refusal.message, { ...refusal, at });
  }
  const overlaps = judged.flatMap((command) => command.overlaps);
  const claims = mergeClaims(judged.map((command) => command.claims));
  return {
    refusals: [...refusals.values()],
    separation: separationOf(claims, others, overlaps),
  };
}

function wayOut({ rule }: Overlap): string {
  const first = rule === "project" ? "leave -p out or put {slot} in it; or " : "";
  return `${first}write \`launch: { compose: compose.yaml }\` and testenv gives the run its own ${OWN[rule]}`;
}

/** A check that the manifest switches off accepts that kind of overlap. Acting on another's project never is. */
function isAccepted({ loaded }: RunContext, { check }: Overlap): boolean {
  return check !== "disjointDockerProject" && loaded.manifest.phases.setup?.isolationChecks?.[check] === false;
}

function withoutOwnPaths({ place }: RunContext, claims: Claims): Claims {
  const scratch = realPath(place.scratch);
  return { ...claims, paths: claims.paths.filter(({ name }) => !within(name, scratch)) };
}

async function hostListeners(context: RunContext, { ports }: Claims): Promise<Overlap[]> {
  const fixed = ports.filter(({ port, protocol }) => port >= 1024 && protocol === "tcp" && !context.ports.holds(port));
  const taken: Overlap[] = [];
  for (const { port, service, address } of fixed) {
    if (await canListen(port, address || "0.0.0.0")) continue;
    taken.push({
      check: "disjointPortSpace",
      rule: "ports",
      service,
      deed: `publish port ${port}`,
      why: "A program on this host listens there.",
    });
  }
  return taken;
}

function doubledPorts({ ports }: Claims): Refusal[] {
  const byTarget = new Map<string, Claims["ports"]>();
  for (const port of ports) {
    const key = `service "${port.service}" would publish its port ${port.target}/${port.protocol}`;
    byTarget.set(key, [...(byTarget.get(key) ?? []), port]);
  }
  return [...byTarget].flatMap(([start, list]) => {
    const numbers = [...new Set(list.map(({ port }) => port || "a port that the engine chooses"))];
    if (numbers.length < 2) return [];
    const message = `${start} twice, on ${numbers.join(" and ")}. An override file adds ports; it does not replace them.`;
    const help =
      "write `ports: !override` in the override file, or `launch: { compose: [FILE, ...] }` and testenv publishes each port once";
    return [{ rule: "ports", service: list[0]?.service, message, help }];
  });
}
