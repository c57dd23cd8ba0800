import { unlessMissing } from "../../docker/errors.js";
import { COMPOSE_PROJECT } from "../../isolation/labels.js";
import { fullTag } from "../../isolation/others.js";
import type { UsedImage } from "../../result/schema.js";
import type { RunContext } from "../context.js";

/** The images of a project's containers, by which the gate knows whether a base run tested the base's code. */
export async function imagesOfProject(context: RunContext, project: string): Promise<UsedImage[]> {
  const engine = await context.engine();
  const containers = await engine.containers.list({ label: [`${COMPOSE_PROJECT}=${project}`] });
  const describe = async (name: string): Promise<UsedImage> => ({
    name,
    built: context.ledger.record.made.images.includes(fullTag(name)),
    createdAt: (await unlessMissing(engine.images.inspect(name)))?.Created,
  });
  return Promise.all([...new Set(containers.map(({ Image }) => Image))].map(describe));
}
