import { createReadStream, createWriteStream, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { json, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";
import type { PlatformContext } from "../../../context.js";
import { readJsonFile } from "../../../host/files.js";
import { type ComposeBuild, escaped } from "../../../isolation/model.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import type { ComposeCli } from "../../../platforms/docker/engine/compose-cli.js";

/** What a format may ask for, to fill an entry. */
export interface Export {
  stages: string[];
  /** Builds the public part, with these lines added, once for each of the settings. Resolves to the images' names. */
  build(settings: ComposeBuild[], lines?: string[]): Promise<string[]>;
  /** The layers of the entry that was restored. */
  known: string[];
}

/** One way to carry a builder's cache in a folder. */
export interface Format {
  name: string;
  /** Resolves to what `cache_from` needs. What it puts on the engine gets names that start with `tag`. */
  open(context: PlatformContext, folder: string, tag: string): Promise<string[]>;
  layersIn(folder: string): string[];
  /** False when there is no layer that is not known. */
  fill(context: PlatformContext, folder: string, job: Export): Promise<boolean>;
}

export async function formatFor(context: PlatformContext, { setting }: ComposeCli): Promise<Format> {
  const { programs, env, signal } = setting;
  const [{ DriverStatus }, builder] = await Promise.all([
    (await engineOf(context)).info(),
    programs.capture({ file: "docker", args: ["buildx", "inspect"], env, signal }).catch(() => undefined),
  ]);
  const isEngines = (/^Driver: +(\S+)/m.exec(builder?.stdout ?? "")?.[1] ?? "docker") === "docker";
  return isEngines && !DriverStatus?.flat().includes("io.containerd.snapshotter.v1") ? images : exported;
}

/** BuildKit's own export. */
const exported: Format = {
  name: "export",
  open: async (_, folder) => [`type=local,${quoted(`src=${folder}`)}`],
  layersIn(folder) {
    const { digest } = readJsonFile<{ manifests: { digest: string }[] }>(join(folder, "index.json")).manifests[0] ?? {};
    type Parts = { digest: string; mediaType: string }[];
    const { layers, manifests } = readJsonFile<{ layers?: Parts; manifests?: Parts }>(
      join(folder, "blobs", ...`${digest}`.split(":")),
    );
    return (layers ?? manifests ?? []).flatMap((part) => (part.mediaType.includes("cacheconfig") ? [] : part.digest));
  },
  async fill(_, folder, { stages, build, known }) {
    // A last stage that needs all the others, and takes nothing from them.
    const lines = ["FROM scratch", ...stages.map((stage) => `COPY --from=${stage} /testenv-nothing* /`)];
    await build([{ cache_to: [`type=local,mode=max,${quoted(`dest=${folder}`)}`] }], lines);
    return this.layersIn(folder).some((layer) => !known.includes(layer));
  },
};

/** The classic store's builder can only write its cache into an image, for that image's own layers: so, one a stage. */
const images: Format = {
  name: "images",
  async open(context, folder, tag) {
    const { api } = await engineOf(context);
    const { stages } = readJsonFile<Contents>(join(folder, "contents.json"));
    const tags = stages.map((_, index) => `${tag}-${index}:latest`);
    const archive = relabelled(join(folder, "images.tar"), stages, tags, context.labels);
    const request = { method: "POST", path: "/images/load", query: { quiet: true }, timeoutMs: 0 } as const;
    const said = await text(await api.stream({ ...request, tar: archive, signal: context.signal }));
    if (said.includes('"errorDetail"')) throw new Error(said.trim());
    return tags;
  },
  layersIn: (folder) => readJsonFile<Contents>(join(folder, "contents.json")).layers,
  async fill(context, folder, { stages, build, known }) {
    const engine = await engineOf(context);
    const names = await build(stages.map((target) => ({ target, args: { BUILDKIT_INLINE_CACHE: "1" } })));
    const all = await Promise.all(names.map((name) => engine.images.inspect(name)));
    // An image holds the stage that it starts from. Offered that twice, the builder may follow the one that ends there.
    const chains = all.map(({ RootFS }) => `${RootFS?.Layers}`);
    const built = all.filter((_, index) => !chains.some((chain) => chain.startsWith(`${chains[index]},`)));
    const layers = built.flatMap(({ RootFS }) => RootFS?.Layers ?? []);
    if (layers.every((layer) => known.includes(layer))) return false;
    const path = `/images/get?${built.map(({ Id }) => `names=${Id}`).join("&")}`;
    const archive = await engine.api.stream({ path, signal: context.signal, timeoutMs: 0 });
    await pipeline(archive, createWriteStream(join(folder, "images.tar")));
    const ids = [...new Set(built.map(({ Id }) => Id.replace("sha256:", "")))];
    writeFileSync(join(folder, "contents.json"), JSON.stringify({ stages: ids, layers } satisfies Contents));
    return true;
  },
};

interface Contents {
  /** The images' ids. */
  stages: string[];
  layers: string[];
}

/** The saved images under this run's tags and labels, so that they are its own from the moment that they are loaded. */
function relabelled(file: string, ids: string[], tags: string[], Labels: object): Readable {
  const [entries, archive] = [tar.extract(), tar.pack()];
  const indexOf = (name: string): number => ids.indexOf(name.replace(/^.*\/|\.json$/g, ""));
  const copy = async (): Promise<void> => {
    for await (const entry of entries) {
      const { header } = entry;
      if (header.name === "manifest.json") {
        const listed = (await json(entry)) as { Config: string; Layers: string[] }[];
        const named = listed.map(({ Config, Layers }) => ({ Config, Layers, RepoTags: [tags[indexOf(Config)]] }));
        archive.entry({ name: header.name }, JSON.stringify(named));
      } else if (header.type === "file" && indexOf(header.name) >= 0) {
        const image = (await json(entry)) as { config: object };
        archive.entry({ name: header.name }, JSON.stringify({ ...image, config: { ...image.config, Labels } }));
      } else if (header.type === "file") await pipeline(entry, archive.entry(header));
      else {
        archive.entry(header, "");
        entry.resume();
      }
    }
    archive.finalize();
  };
  Promise.all([pipeline(createReadStream(file), entries), copy()]).catch((error) => archive.destroy(error));
  return Readable.from(archive);
}

/** A field of a comma-separated setting in the model. */
function quoted(field: string): string {
  return escaped(`"${field.replaceAll('"', '""')}"`);
}
