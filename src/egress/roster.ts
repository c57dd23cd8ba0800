import type { RunInfo } from "../context.js";
import { COMPOSE_PROJECT, COMPOSE_SERVICE, SLOT_LABEL } from "../isolation/labels.js";
import { isService } from "../platforms/docker/containers/project.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { nameOf } from "../platforms/docker/inventory.js";
import type { Channel } from "./channel.js";
import type { Member } from "./sidecar/protocol.js";

/**
 * Podman's resolver is the host's address on a network, so a closed network has none, and the sidecar is the stack's.
 * This keeps it told of the containers' addresses. Resolves to the function that ends that.
 */
export async function keepRoster({ place }: RunInfo, engine: Engine, channel: Channel): Promise<() => void> {
  let sending = Promise.resolve();
  const send = (answers?: number): void => {
    sending = sending
      .then(async () => channel.tell({ members: await membersOf(engine, place.slot), answers }))
      // The sidecar asks again for what it lacks.
      .catch(() => {});
  };
  channel.onWho = send;
  const stop = await engine.events.listen({
    // A container that starts again gets another address.
    onEvent: ({ Action, Actor }) => Action === "start" && Actor.Attributes[COMPOSE_PROJECT] === place.project && send(),
    onError() {},
  });
  send();
  return stop;
}

async function membersOf(engine: Engine, slot: string): Promise<Member[]> {
  return (await engine.containers.list({ label: [`${SLOT_LABEL}=${slot}`] })).flatMap((container) => {
    const { Labels, NetworkSettings } = container;
    const names = [nameOf(container), ...(isService(Labels) ? [Labels[COMPOSE_SERVICE] ?? ""] : [])];
    return Object.entries(NetworkSettings.Networks).flatMap(([network, { IPAddress: address }]) =>
      address ? { names, network, address } : [],
    );
  });
}
