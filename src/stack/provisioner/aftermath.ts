import type { ContainerSummary } from "../../docker/container-types.js";
import { type Claim, type Claims, isOwnable, mergeClaims, noClaims } from "../../isolation/claims.js";
import { COMPOSE_PROJECT, COMPOSE_SERVICE } from "../../isolation/labels.js";
import { fullTag, type Others } from "../../isolation/others.js";
import { type Overlap, overlapsOf } from "../../isolation/overlap.js";
import { tagsOf } from "../../isolation/rules/images.js";
import type { RunContext } from "../context.js";
import { mark } from "../marker.js";
import { describePaths } from "../survey/host-paths.js";
import { bindSource, nameOf, publishedPorts, readInventory, readTags } from "../survey/others.js";
import { attribute } from "./attribution.js";
import { slotNamed } from "./baseline.js";
import { STARTING } from "./command-claims.js";
import type { ResolvedCommand } from "./commands.js";
import { withoutOwnPaths } from "./policy.js";

export interface Aftermath {
  project: string | undefined;
  overlaps: Overlap[];
}

export interface Launch {
  before: Others;
  commands: ResolvedCommand[];
  reported?: string;
  /** What the provisioner printed. */
  output?: string;
}

/** Looks at the engine after a launch command: records what the run provably made, and finds what it shares. */
export async function surveyAftermath(
  context: RunContext,
  { before, commands, reported, output = "" }: Launch,
): Promise<Aftermath> {
  const { place, ledger } = context;
  const engine = await context.engine();
  // After an interrupt, too, release has to know what was made.
  const [after, tags] = await Promise.all([
    readInventory({ ...context, signal: AbortSignal.timeout(60_000) }),
    readTags(engine),
  ]);
  const planned = commands
    .filter(({ invocation }) => STARTING.includes(invocation.verb))
    .map(({ model }) => model.name);
  const { made, ownProjects, project, containers, entered } = attribute(after, { place, before, planned, reported });

  const built = commands.flatMap(({ model }) =>
    Object.entries(model.services).flatMap(([name, it]) => tagsOf(name, it, model.name)),
  );
  const named = slotNamed(place, after);
  const images = [...tags.keys()].filter((tag) => !before.tags.has(tag) && (built.includes(tag) || named(tag, null)));
  const unmarked = ownProjects.filter((name) => !ledger.record.projects.includes(name));
  ledger.update((record) => {
    record.projects.push(...unmarked);
    const all = { ...made, images };
    for (const kind of ["containers", "networks", "volumes", "images"] as const) {
      record.made[kind] = [...new Set([...record.made[kind], ...all[kind]])];
    }
  });
  for (const name of unmarked) await mark(engine, ledger.record, name, `.${name}`);

  const moved = containers
    .map(({ Image }) => fullTag(Image))
    .filter((tag) => tags.has(tag) && tags.get(tag) !== before.tags.get(tag));
  const claims = mergeClaims([
    { ...noClaims(), projects: [...(project ? [project] : []), ...entered], tags: moved.map((name) => ({ name })) },
    ...containers.map((container) => claimsOfContainer(container, engine.endpoint.host)),
    claimsInOutput(output, before),
  ]);
  return { project, overlaps: overlapsOf(withoutOwnPaths(context, claims), before) };
}

function claimsOfContainer(container: ContainerSummary, dockerHost: string): Claims {
  const service = container.Labels?.[COMPOSE_SERVICE] ?? nameOf(container);
  const claim = (name: string): Claim => ({ name, service });
  const mounts = container.Mounts ?? [];
  const written = mounts.filter(({ Type, RW }) => Type === "bind" && RW).map(({ Source }) => bindSource(Source));
  const data = [...describePaths(written, dockerHost).values()].filter(
    ({ kind }) => kind !== "socket" && kind !== "device",
  );
  return {
    ...noClaims(),
    containers: [claim(nameOf(container))],
    joined: (/^container:(.+)/.exec(container.HostConfig.NetworkMode)?.slice(1) ?? []).map(claim),
    networks: Object.keys(container.NetworkSettings?.Networks ?? {})
      .filter(isOwnable)
      .map(claim),
    volumes: mounts.flatMap(({ Name }) => Name ?? []).map(claim),
    paths: data.map(({ real }) => claim(real)),
    ports: publishedPorts(container).map((port) => ({ ...port, service })),
  };
}

/**
 * An `up` on a project that is up already, or one that broke off at a name in use, leaves no trace on the engine.
 * Its teardown would still remove live things, and Compose's own words are the only evidence.
 */
function claimsInOutput(output: string, before: Others): Claims {
  const found = (pattern: RegExp): Claim[] => [...output.matchAll(pattern)].map(([, name = ""]) => ({ name }));
  const handled = found(/\bContainer +(\S+) +(?:Running|Start|Recreat|Restart|Stop|Remov)/g).map(({ name }) => name);
  return {
    ...noClaims(),
    projects: before.containers.flatMap(({ name, labels }) =>
      handled.includes(name) ? (labels[COMPOSE_PROJECT] ?? []) : [],
    ),
    containers: found(/container name "\/([^"]+)" is already in use/g),
    volumes: found(/volume \\?"([^"\\]+)\\?" already exists but/g),
    networks: found(/a network with name (\S+) exists but/g),
  };
}
