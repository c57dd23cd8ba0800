import type { PlatformContext } from "../../context.js";
import { fullTag } from "../../isolation/foreign.js";
import { COMPOSE_PROJECT } from "../../isolation/labels.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { unlessMissing } from "../../platforms/docker/engine/errors.js";
import { builtTags, readNotes } from "../../platforms/docker/image-notes.js";
import type { UsedImage } from "../../result/schema.js";

/** The images of a project's containers, by which the gate knows whether a base run tested the base's code. */
export async function imagesOfProject(context: PlatformContext, project: string): Promise<UsedImage[]> {
  const engine = await engineOf(context);
  const [containers, built] = await Promise.all([
    engine.containers.list({ label: [`${COMPOSE_PROJECT}=${project}`] }),
    builtTags(engine, context.place.slot),
  ]);
  const describe = async (name: string): Promise<UsedImage> => ({
    name,
    built: built.map(fullTag).includes(fullTag(name)),
    createdAt: (await unlessMissing(engine.images.inspect(name)))?.Created,
  });
  return Promise.all([...new Set(containers.map(({ Image }) => Image))].map(describe));
}

/** The tags that the run's commands brought here. */
export async function ownTags(context: PlatformContext): Promise<string[]> {
  const notes = await readNotes(await engineOf(context));
  return notes.flatMap(({ slot, tag, was }) => (slot === context.place.slot && tag && !was ? [fullTag(tag)] : []));
}
