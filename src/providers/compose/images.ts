import type { PlatformContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { allSettledOrThrow } from "../../host/settle.js";
import type { ComposeModel } from "../../isolation/model.js";
import { engineOf } from "../../platforms/docker/connection.js";
import type { ComposeCli, ComposeExit } from "../../platforms/docker/engine/compose-cli.js";
import { type Engine, unlessMissing } from "../../platforms/docker/engine/engine.js";
import { excerpt } from "../../result/excerpt.js";
import { NO_LOGIN, tellsOfOutage } from "../../result/outage.js";
import type { UsedImage } from "../../result/schema.js";
import { baseImages } from "./dockerfile.js";

const SHOWN = { lines: 40, characters: 8000 };
/** A registry's word that it has no such image. "Denied" is not that: a login may be all that is missing. */
const NO_SUCH_IMAGE = /manifest unknown|: not found|invalid reference|no matching manifest|no match for platform/i;

/** Pulls and builds, side by side, the images that the engine lacks. */
export async function ensureImages(context: PlatformContext, cli: ComposeCli, model: ComposeModel): Promise<void> {
  const present = await usedImages(await engineOf(context), model);
  const lacking = Object.entries(model.services).filter(([, { image }]) => !present.some(({ name }) => name === image));
  const toBuild = lacking.filter(([, { build }]) => build).map(([name]) => name);
  const toPull = lacking.filter(([, { image, build, pull_policy }]) => image && !build && pull_policy !== "never");

  const pulled = Object.fromEntries(toPull.map(([name, { image, platform }]) => [name, { image, platform }]));
  await allSettledOrThrow([
    pull(context, cli, { name: model.name, services: pulled }),
    buildImages(context, cli, model, toBuild),
  ]);
}

export async function buildImages(
  context: PlatformContext,
  cli: ComposeCli,
  model: ComposeModel,
  services: string[],
): Promise<void> {
  if (services.length === 0) return;
  context.journal.emit("waiting", `building ${services.join(", ")}`);
  const variables = (await engineOf(context)).podman?.buildVariables;
  if (context.cache && variables) context.journal.emit("note", "cache: keeps no layers, which Podman cannot export");
  let exit = await (context.cache && !variables
    ? (await import("./layer-cache/index.js")).buildWithCache(context, context.cache, cli, model, services)
    : cli.run(model, ["build", ...services], { variables }));
  if (exit.exitCode === 0) return;
  // Whether a registry is at fault shows in a pull. If that works, it may have recovered since.
  const bases = await missingBases(context, model, services);
  await pull(context, cli, bases);
  if (Object.keys(bases.services).length > 0) exit = await cli.run(model, ["build", ...services], { variables });
  if (exit.exitCode === 0) return;
  const [message, output] = [`the build of ${services.join(", ")} failed`, outputTail(context, exit)];
  if (tellsOfOutage(output)) throw new Error(`${message}, for want of the network or the engine:\n${output}`);
  throw new Failure(message, { output });
}

/** Throws a `Failure` only when the registry says that there is no such image. */
async function pull(context: PlatformContext, cli: ComposeCli, model: ComposeModel): Promise<void> {
  const images = [...new Set(Object.values(model.services).map(({ image }) => image))].join(", ");
  if (images === "") return;
  context.journal.emit("waiting", `pulling ${images}`);
  const exit = await cli.run(model, ["pull", "--quiet"]);
  if (exit.exitCode === 0) return;
  const message = `cannot pull ${images}: ${outputTail(context, exit)}`;
  if (NO_LOGIN.test(exit.stderr)) throw new Error(`${message}\nIf the name is right, run \`docker login\` first.`);
  throw NO_SUCH_IMAGE.test(exit.stderr) && !tellsOfOutage(exit.stderr) ? new Failure(message) : new Error(message);
}

/** A model with a service for each image that these builds start from, and that the engine lacks. */
async function missingBases(context: PlatformContext, model: ComposeModel, services: string[]): Promise<ComposeModel> {
  const { images } = await engineOf(context);
  const own = Object.values(model.services).flatMap(({ build, image }) => (build && image) || []);
  const bases: ComposeModel = { name: model.name, services: {} };
  for (const { build, platform } of services.flatMap((name) => model.services[name] ?? [])) {
    for (const image of build ? baseImages(build) : []) {
      const isThere = own.includes(image) || (await images.idOf(image).catch(() => "no valid name"));
      if (!isThere) bases.services[`base-${Object.keys(bases.services).length}`] = { image, platform };
    }
  }
  return bases;
}

/** The model's images that the engine has. */
export async function usedImages(
  engine: Engine,
  model: ComposeModel,
  look: "inspect" | "recent" = "inspect",
): Promise<UsedImage[]> {
  const services = Object.values(model.services);
  const names = new Set(services.flatMap(({ image }) => image ?? []));
  const found = [...names].map(async (name) => {
    const image = await unlessMissing(engine.images[look](name));
    const built = services.some((service) => service.image === name && service.build !== undefined);
    return image ? [{ name, built, createdAt: image.Created }] : [];
  });
  return (await Promise.all(found)).flat();
}

export function outputTail({ redactor }: PlatformContext, { stdout, stderr }: ComposeExit): string {
  return excerpt(redactor.text(`${stdout}${stderr}`).trim(), SHOWN);
}
