import { compareText } from "../../../host/text-order.js";
import { COMPOSE_PROJECT, COMPOSE_SERVICE, ROLE_LABEL } from "../../../isolation/labels.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";

/** The containers of a Compose project's services, or of one of them, by service and then by replica. */
export async function serviceContainers(engine: Engine, project: string, service?: string): Promise<Container[]> {
  const label = [`${COMPOSE_PROJECT}=${project}`, service ? `${COMPOSE_SERVICE}=${service}` : COMPOSE_SERVICE];
  return (await engine.containers.inspectAll({ label }))
    .filter(({ Config }) => isService(Config.Labels))
    .sort((a, b) => compareText(serviceOf(a), serviceOf(b)) || replicaOf(a) - replicaOf(b));
}

/** The container whose namespace a mode such as `NetworkMode` joins. */
export function joinedBy(mode: string): string | undefined {
  return /^container:(.+)/.exec(mode)?.[1];
}

/** Whether one is on the other's network, or both are on a third's. */
export function haveOneNetwork(one: Container, other: Container): boolean {
  const holderOf = ({ Id, HostConfig }: Container): string => joinedBy(HostConfig.NetworkMode) ?? Id;
  return holderOf(one) === holderOf(other);
}

export function isService(labels: Record<string, string>): boolean {
  return COMPOSE_SERVICE in labels && !(ROLE_LABEL in labels) && labels["com.docker.compose.oneoff"] !== "True";
}

export function serviceOf({ Config }: Container): string {
  return Config.Labels[COMPOSE_SERVICE] ?? "";
}

export function replicaOf({ Config }: Container): number {
  return Number(Config.Labels["com.docker.compose.container-number"] ?? 1);
}

export function isRunning({ State }: Container): boolean {
  return State.Status === "running";
}

/** It ran, and no restart policy will run it again. */
export function hasEnded({ State }: Container): boolean {
  return State.Status === "exited" || State.Status === "dead";
}

export function byService(containers: Container[]): Map<string, Container[]> {
  const groups = new Map<string, Container[]>();
  for (const container of containers) {
    const group = groups.get(serviceOf(container));
    if (group) group.push(container);
    else groups.set(serviceOf(container), [container]);
  }
  return groups;
}
