import { join } from "node:path";
import type { PlatformContext } from "../../../context.js";
import { realPath } from "../../../host/paths.js";
import { compareText } from "../../../host/text-order.js";
import { SLOT_LABEL } from "../../../isolation/labels.js";
import { within } from "../../../isolation/paths.js";
import { readCopies, standInAt } from "../../../providers/compose/copies-note.js";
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
  /** That of a container which mounts it. */
  image?: string;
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
  const copies = readCopies(context);
  const places = writablePlaces(containers, (path) => standInAt(copies, path)?.mode === "copy");
  const kinds = await Promise.all(places.map(kindOf));
  const of = (kind: keyof DataPlaces): DataPlace[] => places.filter((_, index) => kinds[index] === kind);
  return { own: of("own"), shared: of("shared"), volatile: of("volatile") };
}

export function holdsUsersFiles(context: PlatformContext, { type, source }: DataPlace): boolean {
  return type === "bind" && standInAt(readCopies(context), source)?.mode === "copy";
}

/** Where the container has the place, or parts of it that are no other one of `all`. */
export function destinationsOf({ Mounts }: Container, place: DataPlace, all: DataPlace[] = []): string[] {
  const { type, source } = place;
  const inner = all.filter((it) => it.type === "bind" && it.source !== source && within(it.source, source));
  const isPart = (path: string): boolean => within(path, source) && !inner.some((it) => within(path, it.source));
  return Mounts.filter(
    ({ Type, Name, Source }) => Type === type && (type === "volume" ? Name === source : isPart(hostPathOf(Source))),
  ).map(({ Destination }) => Destination);
}

/** A bind inside a writable one is a part of that one, unless that holds the user's files, as around a database's folder. */
function writablePlaces(containers: Container[], isUsers: (path: string) => boolean): DataPlace[] {
  const mounts = containers
    .flatMap((container) => {
      const service = serviceOf(container);
      const user = replicaOf(container) > 1 ? `${service}#${replicaOf(container)}` : service;
      return container.Mounts.flatMap(({ Type: type, Name = "", Source, Destination, RW }) => {
        if (type !== "volume" && type !== "bind") return [];
        const source = type === "volume" ? Name : hostPathOf(Source);
        return [{ name: `${user}:${Destination}`, type, source, service, writes: RW, image: container.Image } as const];
      });
    })
    .sort((a, b) => compareText(a.name, b.name));
  const holds = (outer: Pick<DataPlace, "type" | "source">, { type, source }: typeof outer): boolean =>
    outer.type === type && (type === "bind" ? within(source, outer.source) : source === outer.source);
  const written = mounts.filter(({ writes }) => writes);
  const outermost = written.filter(
    (it) => !written.some((other) => other.source !== it.source && holds(other, it) && !isUsers(other.source)),
  );
  const innermostFirst = outermost.toSorted((a, b) => b.source.length - a.source.length);
  return outermost
    .filter((it) => outermost.find(({ source }) => source === it.source) === it)
    .map(({ name, type, source, image }) => {
      const users = mounts.filter((mount) => innermostFirst.find((it) => holds(it, mount))?.source === source);
      const names = (some: typeof mounts): string[] => [...new Set(some.map(({ service }) => service))];
      return {
        name,
        type,
        source,
        image,
        services: names(users),
        writers: names(users.filter(({ writes }) => writes)),
      };
    });
}
