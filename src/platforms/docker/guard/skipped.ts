import { buffer } from "node:stream/consumers";
import { COMPOSE_PROJECT, COMPOSE_SERVICE } from "../../../isolation/labels.js";
import { keptLog } from "../containers/logs.js";
import { isService, serviceOf } from "../containers/project.js";
import type { Container, ContainerSummary, Labels } from "../engine/container-types.js";
import type { Call, Passage } from "./call.js";
import type { Setting } from "./setting.js";

/* A one-shot that a checkpoint stands for was never started. To a command it looks as if it had run, and exited 0. */

export function listedAsExited(setting: Setting, container: ContainerSummary): ContainerSummary {
  if (!wasSkipped(setting, container.Labels ?? {}, container.State)) return container;
  return { ...container, State: "exited", Status: "Exited (0) from a checkpoint" };
}

export async function inspectContainer(_: Call, setting: Setting): Promise<Passage | undefined> {
  if (!hasSkipped(setting)) return undefined;
  const edit = (text: string): string => {
    const { Config, State }: Container = JSON.parse(text);
    return wasSkipped(setting, Config.Labels ?? {}, State.Status)
      ? text.replace(/"Status": ?"created"/, '"Status":"exited"')
      : text;
  };
  return { edit };
}

export async function readLogs(_: Call, setting: Setting, name: string): Promise<Passage | undefined> {
  if (!hasSkipped(setting)) return undefined;
  const container = await setting.engine.containers.inspect(encodeURIComponent(name));
  if (!wasSkipped(setting, container.Config.Labels ?? {}, container.State.Status)) return undefined;
  const { scratch, project } = setting.context.place;
  const log = await buffer(keptLog(scratch, project, serviceOf(container)));
  const frame = Buffer.from([1, 0, 0, 0, 0, 0, 0, 0]);
  frame.writeUInt32BE(log.length, 4);
  return { answer: container.Config.Tty ? log : Buffer.concat([frame, log]) };
}

export function hasSkipped({ context }: Setting): boolean {
  return (context.ledger.record.checkpoint?.skipped?.length ?? 0) > 0;
}

function wasSkipped({ context: { ledger, place } }: Setting, labels: Labels, state: string): boolean {
  const isOwn = labels[COMPOSE_PROJECT] === place.project && isService(labels);
  return (
    isOwn && state === "created" && ledger.record.checkpoint?.skipped?.includes(labels[COMPOSE_SERVICE] ?? "") === true
  );
}
