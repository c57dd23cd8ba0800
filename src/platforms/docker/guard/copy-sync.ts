import { join } from "node:path";
import { realPath } from "../../../host/paths.js";
import { within } from "../../../isolation/paths.js";
import type { Container } from "../engine/container-types.js";
import { unlessMissing } from "../engine/errors.js";
import { bindSource } from "../inventory.js";
import type { Call, Passage } from "./call.js";
import type { Setting } from "./setting.js";

/*
 * A script takes a bind for the very folder that it works in. So the run's copy of it is brought up to date before
 * anything starts in a container, and what that wrote is brought back before the script can learn that it has ended.
 */

export async function syncIn(setting: Setting, container: Container): Promise<void> {
  if (!mountsCopy(setting, container)) return;
  await (await import("../../../providers/compose/refresh.js")).refreshCopies(setting.context);
}

/** What to do once something in the container has ended. */
export function syncOut(setting: Setting, container: Container | undefined): (() => Promise<void>) | undefined {
  return container && mountsCopy(setting, container) ? () => bringBack(setting) : undefined;
}

export async function waitForContainer(_: Call, setting: Setting, name: string): Promise<Passage> {
  return { hold: syncOut(setting, await unlessMissing(setting.engine.containers.inspect(encodeURIComponent(name)))) };
}

/** This is how a client asks for an exec's exit code. */
export async function inspectExec(call: Call, setting: Setting): Promise<Passage> {
  const { engine } = setting;
  const { ContainerID } = await engine.api.json<{ ContainerID: string }>({ path: encodeURI(call.path) });
  return { after: syncOut(setting, await unlessMissing(engine.containers.inspect(ContainerID))) };
}

/** And this is how an attached `docker compose up` learns of an end. */
export async function followEvents(_: Call, setting: Setting): Promise<Passage> {
  const isEnd = (chunk: Buffer): boolean => chunk.includes('"die"') && chunk.includes(setting.context.place.project);
  return { hold: async (chunk) => (isEnd(chunk) ? bringBack(setting) : undefined) };
}

async function bringBack({ context }: Setting): Promise<void> {
  await (await import("../../../providers/compose/outputs.js")).bringBack(context);
}

function mountsCopy({ context }: Setting, { Mounts }: Container): boolean {
  const copies = join(realPath(context.place.scratch), "binds");
  // An overlaid copy is a link that leads out of there.
  const isCopy = (source: string): boolean => within(source, copies) || within(bindSource(source), copies);
  return Mounts.some(({ Type, Source }) => Type === "bind" && isCopy(Source));
}
