import { commandLabel } from "../../../isolation/labels.js";
import { EngineError, unlessMissing } from "../engine/errors.js";
import { SIGHT_PROBE } from "../engine/podman/libpod.js";
import type { Filters } from "../engine/transport.js";
import type { Call, Passage } from "./call.js";
import { Refused } from "./policy.js";
import type { Setting } from "./setting.js";

/** The calls of Podman's own API that mean what Docker's of the same path do, so that the same rules hold. */
const AS_DOCKERS = new RegExp(
  `^(${[
    "POST /containers/[^/]+/(start|restart|stop|kill|pause|unpause|exec|attach|resize|wait)",
    "PUT /containers/[^/]+/archive",
    "DELETE /containers/[^/]+",
    "POST /exec/[^/]+/(start|resize|remove)",
    "POST /networks/create",
  ].join("|")})$`,
);

/** For a call of Podman's own API that is not a read. True when it passes as it is, false when Docker's rules apply. */
export async function admitLibpod(call: Call): Promise<boolean> {
  const line = `${call.method} ${call.path}`;
  // `rm --all` sets it. The removal would take other containers along, unseen; without it, Podman names them and refuses.
  call.query.delete("depend");
  if (AS_DOCKERS.test(line)) return false;
  if (line === "POST /containers/create" && (await call.json<{ name?: string }>("name")).name === SIGHT_PROBE)
    return true;
  throw new Refused(
    `pass on ${call.method} /libpod${call.path}`,
    "in Podman's own API, it cannot tell what that call would touch",
    "Use Docker's CLI or Compose for it",
  );
}

/** A client that waits for a container to be healthy asks for it again and again. */
export async function checkHealthIfDue(_: Call, { engine, owners }: Setting, name: string): Promise<undefined> {
  const container = engine.podman && (await unlessMissing(engine.containers.inspect(encodeURIComponent(name))));
  if (container && (await owners.container(container)).owner.is === "run") engine.podman?.checkIfDue(container);
}

/** Podman 4 would prune a volume that meets any one filter, whoever's it is. */
export async function pruneVolumes({ engine, context }: Setting, filters: Filters): Promise<Passage> {
  const { label = [], all, ...others } = filters;
  const [other] = Object.keys(others);
  if (other) throw new EngineError(400, `testenv cannot prune Podman's volumes by the filter "${other}"`);
  const own = await engine.volumes.list({ label: [...label, commandLabel(context.place.slot)] });
  const removals = await Promise.allSettled(own.map(({ Name }) => engine.volumes.remove(Name).then(() => Name)));
  const VolumesDeleted = removals.flatMap((it) => (it.status === "fulfilled" ? it.value : []));
  return { answer: { VolumesDeleted, SpaceReclaimed: 0 } };
}
