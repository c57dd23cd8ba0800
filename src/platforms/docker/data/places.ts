import { join } from "node:path";
import type { PlatformContext } from "../../../context.js";
import { realPath } from "../../../host/paths.js";
import { SLOT_LABEL } from "../../../isolation/labels.js";
import { within } from "../../../isolation/paths.js";
import { engineOf } from "../connection.js";
import { replicaOf, serviceOf } from "../containers/project.js";
import type { Container } from "../engine/container-types.js";
import { hostPathOf } from "../inventory.js";

/** A volume, or a bound file or folder, that a service may write to. Plain data. */
export interface DataPlace {
  /** Such as `db:/var/lib/postgresql`, by its first writer. The same in every run of the stack. */
  name: string;
  type: "volume" | "bind";
  /** The volume's name, or the path on the host. */
  source: string;
  /** The services that mount it, or a part of it. */
  services: string[];
  /** Those of them that may write. */
  writers: string[];
}

export interface DataPlaces {
  /** The run's alone. */
  own: DataPlace[];
  /** Not the run's, and so never to be saved or put back. */
  shared: DataPlace[];
  /** Volumes in memory, which are empty once their last container stops. */
  volatile: DataPlace[];
}

const ANONYMOUS = /^[0-9a-f]{64}$/;

/** Where these containers, started or not, keep data outside their own layer. */
export async function dataPlaces(context: PlatformContext, containers: Container[]): Promise<DataPlaces> {
  const { slot, scratch } = context.place;
  const engine = await engineOf(context);
  const kindOf = async ({ type, source }: DataPlace): Promise<keyof DataPlaces> => {
    if (type === "bind") {
      // A stand-in may be a link to where the engine has mounted it.
      const isStandIn = within(source, join(realPath(scratch), "binds"));
      return isStandIn || within(realPath(source), realPath(scratch)) ? "own" : "shared";
    }
    const { Labels, Options } = await engine.volumes.inspect(source);
    if (Options?.type === "tmpfs") return "volatile";
    if (Labels?.[SLOT_LABEL] === slot) return "own";
    // An anonymous volume has no label, and `volumes_from` may have brought it from the live stack.
    const users = ANONYMOUS.test(source) ? await engine.containers.list({ volume: [source] }) : [];
    return users.length > 0 && users.every((user) => user.Labels[SLOT_LABEL] === slot) ? "own" : "shared";
  };
  const places = writablePlaces(containers);
  const kinds = await Promise.all(places.map(kindOf));
  const of = (kind: keyof DataPlaces): DataPlace[] => places.filter((_, index) => kinds[index] === kind);
  return { own: of("own"), shared: of("shared"), volatile: of("volatile") };
}

/** A bind inside a writable one is a part of that one. */
function writablePlaces(containers: Container[]): DataPlace[] {
  const mounts = containers
    .flatMap((container) => {
      const service = serviceOf(container);
      const user = replicaOf(container) > 1 ? `${service}#${replicaOf(container)}` : service;
      return container.Mounts.flatMap(({ Type: type, Name = "", Source, Destination, RW }) => {
        if (type !== "volume" && type !== "bind") return [];
        const source = type === "volume" ? Name : hostPathOf(Source);
        return [{ name: `${user}:${Destination}`, type, source, service, writes: RW } as const];
      });
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const holds = (outer: Pick<DataPlace, "type" | "source">, { type, source }: typeof outer): boolean =>
    outer.type === type && (type === "bind" ? within(source, outer.source) : source === outer.source);
  const written = mounts.filter(({ writes }) => writes);
  const outermost = written.filter((it) => !written.some((other) => other.source !== it.source && holds(other, it)));
  return outermost
    .filter((it) => outermost.find(({ source }) => source === it.source) === it)
    .map(({ name, type, source }) => {
      const users = mounts.filter((mount) => holds({ type, source }, mount));
      const names = (some: typeof mounts): string[] => [...new Set(some.map(({ service }) => service))];
      return { name, type, source, services: names(users), writers: names(users.filter(({ writes }) => writes)) };
    });
}
