import type { RunContext } from "../../context.js";
import type { ForeignResources } from "../../isolation/foreign.js";
import { COMPOSE_PROJECT } from "../../isolation/labels.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { foreignResources, readInventory, readTags } from "../../platforms/docker/inventory.js";
import { liveDataPaths } from "../../platforms/docker/live/find.js";
import { ownTags } from "./images.js";

/** All that a provisioner must keep off. What the run's earlier commands made carries its label, and is its own. */
export async function readBaseline(context: RunContext): Promise<ForeignResources> {
  const [{ containers, networks, volumes }, tags, own, data] = await Promise.all([
    readInventory(context),
    engineOf(context).then(readTags),
    ownTags(context),
    liveDataPaths(context),
  ]);
  const isForeign = ({ Labels }: { Labels: Record<string, string> | null }): boolean =>
    !context.ledger.record.projects.includes(Labels?.[COMPOSE_PROJECT] ?? "");
  const others = await foreignResources(context, {
    containers: containers.filter(isForeign),
    networks: networks.filter(isForeign),
    volumes: volumes.filter(isForeign),
  });
  for (const tag of own) tags.delete(tag);
  return { ...others, tags, paths: [...others.paths, ...data] };
}
