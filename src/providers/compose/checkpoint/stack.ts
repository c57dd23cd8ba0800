import { COMPOSE_PROJECT, SLOT_LABEL } from "../../../isolation/labels.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { hasHealthCheck } from "../../../platforms/docker/containers/conditions.js";
import { serviceContainers } from "../../../platforms/docker/containers/project.js";
import type { Readiness } from "../../../platforms/docker/containers/readiness.js";
import { awaitRestarted } from "../../../platforms/docker/containers/returning.js";
import { settles } from "../../../platforms/docker/containers/settling.js";
import { withData } from "../../../platforms/docker/data/archives.js";
import type { DataPlace } from "../../../platforms/docker/data/places.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { readCopies } from "../copies-note.js";
import { BindChanges } from "./bind-changes.js";
import type { PlannedLaunch } from "./key.js";
import { plainName } from "./places.js";
import type { Description, SavedPlace } from "./store.js";

/** Resolves when a server is healthy or listens, or shows that it never will. */
export function serves(readiness: Readiness, container: Container): Promise<unknown> {
  if (hasHealthCheck(container)) return readiness.healthy(container);
  const { Config, Mounts } = container;
  // A database may take long over its first start.
  const isServer = Config.ExposedPorts !== undefined || Mounts.some(({ Type }) => Type === "volume");
  return readiness.waits.track(container, "listen", () => settles(readiness.watch, container, isServer));
}

/** `serves`, for a database on saved data: the one-shots may have waited for more than its health check does. */
export async function servesAgain(
  readiness: Readiness,
  container: Container,
  earlier: Description["earlier"],
): Promise<void> {
  await serves(readiness, container);
  const was = earlier[plainName(container, readiness.watch.project)] ?? {};
  await readiness.waits.track(container, "come back", (report) => awaitRestarted(readiness, container, was, report));
}

/** Takes the stack back to before its launch, which may have written to these places. */
export async function wipe(
  { context, isolated: { model } }: PlannedLaunch,
  places: Map<DataPlace, SavedPlace>,
): Promise<void> {
  const engine = await engineOf(context);
  await Promise.all((await serviceContainers(engine, model.name)).map(({ Id }) => engine.containers.remove(Id)));
  const label = [`${SLOT_LABEL}=${context.place.slot}`, `${COMPOSE_PROJECT}=${model.name}`];
  await Promise.all((await engine.volumes.list({ label })).map(({ Name }) => engine.volumes.remove(Name)));
  const binds = [...places].filter(([{ type }]) => type === "bind");
  for (const [{ source }, { changes }] of binds)
    if (changes) new BindChanges(source, readCopies(context)).undo(changes);
  const whole = binds.flatMap(([place, { changes }]) => (changes ? [] : place));
  if (whole.length === 0) return;
  await withData(context, whole, async (data) => {
    for (const place of whole) await data.empty(place);
  });
}
