import type { PlatformContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { allSettledOrThrow } from "../../host/settle.js";
import type { ComposeModel } from "../../isolation/model.js";
import { engineOf } from "../../platforms/docker/connection.js";
import type { ComposeCli, ComposeExit } from "../../platforms/docker/engine/compose-cli.js";
import { type Engine, unlessMissing } from "../../platforms/docker/engine/engine.js";
import { lastLines } from "../../result/excerpt.js";
import type { UsedImage } from "../../result/schema.js";

const TAIL_LINES = 40;
/** A registry's answer about the image, as opposed to no answer at all. */
const NO_SUCH_IMAGE = /manifest unknown|not found|does not exist|denied|invalid reference|no matching manifest/i;

/** Pulls and builds, side by side, the images that the engine lacks. */
export async function ensureImages(context: PlatformContext, cli: ComposeCli, model: ComposeModel): Promise<void> {
  const present = await usedImages(await engineOf(context), model);
  const lacking = Object.entries(model.services).filter(([, { image }]) => !present.some(({ name }) => name === image));
  const toBuild = lacking.filter(([, { build }]) => build).map(([name]) => name);
  const toPull = lacking.filter(([, { image, build, pull_policy }]) => image && !build && pull_policy !== "never");

  const pull = async (): Promise<void> => {
    if (toPull.length === 0) return;
    const images = [...new Set(toPull.map(([, { image }]) => image))].join(", ");
    context.journal.emit("waiting", `pulling ${images}`);
    const exit = await cli.run(model, ["pull", "--quiet", ...toPull.map(([name]) => name)]);
    if (exit.exitCode === 0) return;
    const message = `cannot pull ${images}: ${outputTail(context, exit)}`;
    throw NO_SUCH_IMAGE.test(exit.stderr) ? new Failure(message) : new Error(message);
  };
  await allSettledOrThrow([pull(), buildImages(context, cli, model, toBuild)]);
}

export async function buildImages(
  context: PlatformContext,
  cli: ComposeCli,
  model: ComposeModel,
  services: string[],
): Promise<void> {
  if (services.length === 0) return;
  context.journal.emit("waiting", `building ${services.join(", ")}`);
  const exit = await cli.run(model, ["build", ...services]);
  if (exit.exitCode === 0) return;
  throw new Failure(`the build of ${services.join(", ")} failed`, { output: outputTail(context, exit) });
}

/** The model's images that the engine has. */
export async function usedImages(engine: Engine, model: ComposeModel): Promise<UsedImage[]> {
  const services = Object.values(model.services);
  const names = new Set(services.flatMap(({ image }) => image ?? []));
  const found = [...names].map(async (name) => {
    const image = await unlessMissing(engine.images.inspect(name));
    const built = services.some((service) => service.image === name && service.build !== undefined);
    return image ? [{ name, built, createdAt: image.Created }] : [];
  });
  return (await Promise.all(found)).flat();
}

export function outputTail({ redactor }: PlatformContext, { stdout, stderr }: ComposeExit): string {
  return lastLines(redactor.text(`${stdout}${stderr}`).trim(), TAIL_LINES);
}
