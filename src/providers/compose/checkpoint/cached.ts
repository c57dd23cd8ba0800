import { cp } from "node:fs/promises";
import { basename, join } from "node:path";
import type { JobCache } from "../../../context.js";
import { messageOf } from "../../../errors.js";
import { readText } from "../../../host/env-file.js";
import { kindOf } from "../../../host/paths.js";
import { literal } from "../../../isolation/model.js";
import { instructionsOf } from "../dockerfile.js";
import { privacyOf } from "../layer-cache/privacy.js";
import { publicPart } from "../layer-cache/public-part.js";
import { exclusionsPath } from "./exclusions.js";
import type { PlannedLaunch } from "./key.js";
import { type Hit, inStore, lookUp, type Miss, type Unusable } from "./lookup.js";
import { commit, type Description, findCheckpoint, readIfWhole } from "./store.js";

const EXCLUSIONS = "exclusions.json";

/** `lookUp`, which first fetches what an earlier job learnt about the stack, and on a miss the checkpoint. */
export async function lookUpCached(planned: PlannedLaunch, cache: JobCache): Promise<Hit | Miss | Unusable> {
  await noting(planned, async () => {
    const exclusions = await cache.restore([exclusionsName(planned)]);
    const options = { preserveTimestamps: true, force: false };
    if (exclusions) await cp(join(exclusions.folder, EXCLUSIONS), exclusionsPath(planned), options);
  });
  const found = await lookUp(planned);
  if (found.is !== "miss" || found.hadSecrets) return found;
  await noting(planned, async () => {
    const entry = await cache.restore([`checkpoint-${found.key}`]);
    const description = entry && readIfWhole<Description>(join(entry.folder, "checkpoint.json"));
    if (entry && description?.key === found.key) await commit(planned.store, entry.folder, description);
  });
  return inStore(planned, found.savePoint, found);
}

/** After a launch that found no checkpoint. `saved` is the key of the one that it made. */
export function keepCached(planned: PlannedLaunch, cache: JobCache, saved: string | undefined): Promise<void> {
  const { context, store } = planned;
  return noting(planned, async () => {
    const [path, known] = [exclusionsPath(planned), await cache.restore([exclusionsName(planned)])];
    if (kindOf(path) === "file" && saved === undefined && !(known && isSame(path, join(known.folder, EXCLUSIONS))))
      await cache.save(exclusionsName(planned), (folder) => cp(path, join(folder, EXCLUSIONS)).then(() => true));

    const checkpoint = saved === undefined ? undefined : findCheckpoint(store, saved);
    if (checkpoint === undefined) return;
    const why = checkpoint.hadSecrets
      ? `one of ${checkpoint.ran.join(", ")} was given a secret`
      : await secretInImages(planned, checkpoint.ran);
    if (why !== undefined) context.journal.emit("note", `cache: leaves out the checkpoint, since ${why}`);
    else
      await cache.save(`checkpoint-${saved}`, (folder) =>
        cp(checkpoint.path, folder, { recursive: true }).then(() => true),
      );
  });
}

/** A one-shot may read a secret that was built into its image, and leave it in the data. */
async function secretInImages(
  { context, isolated: { model } }: PlannedLaunch,
  ran: string[],
): Promise<string | undefined> {
  const images = ran.map((name) => model.services[name]?.image);
  for (const [name, { build, image }] of Object.entries(model.services)) {
    if (build === undefined || !images.includes(image)) continue;
    const privacy = await privacyOf(context, model, build);
    const hasSecret = (path: string): boolean => {
      const file = join(literal(build.context ?? "."), path);
      const text = kindOf(file) === "file" ? readText(file) : "";
      return context.redactor.text(text) !== text;
    };
    const source = (glob: string): string | undefined => {
      const file = privacy.takenBy(glob).find(hasSecret);
      return file && `${file} holds a secret`;
    };
    const onlySecrets = { argument: privacy.argument, source, image: async () => undefined };
    const [found] = (await publicPart(instructionsOf(build), build, onlySecrets)).leftOut;
    if (found) return `the image of ${name} ran before it, and ${found.why}`;
  }
  return undefined;
}

function exclusionsName(planned: PlannedLaunch): string {
  return `exclusions-${basename(exclusionsPath(planned)).slice(0, 32)}`;
}

function isSame(one: string, other: string): boolean {
  return readText(one) === readText(other);
}

/** The launch goes on, whatever becomes of the work. */
function noting({ context }: PlannedLaunch, work: () => Promise<void>): Promise<void> {
  return work().catch((error: unknown) => void context.journal.emit("note", `cache: ${messageOf(error)}`));
}
