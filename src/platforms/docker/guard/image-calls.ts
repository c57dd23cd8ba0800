import { randomBytes } from "node:crypto";
import { createReadStream, createWriteStream, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fullTag } from "../../../isolation/foreign.js";
import { EngineError } from "../engine/errors.js";
import { heldName, isHeldName } from "../image-notes.js";
import { ownedImages } from "../owned.js";
import type { Call, Passage } from "./call.js";
import { networkNeeds } from "./container-create.js";
import type { Thing } from "./policy.js";
import type { Setting } from "./setting.js";

/** How the answers to build, commit, import and load name an image. */
const MADE_IMAGE = /(?:"(?:ID|Id|status)": ?"|Loaded image ID: )(sha256:[0-9a-f]{64})/g;

export async function build(call: Call, setting: Setting): Promise<Passage> {
  const { query } = call;
  setting.owners.require(...(await networkNeeds(setting, { [query.get("networkmode") ?? ""]: undefined })));
  // The classic builder's containers have no labels, so they must not outlast a build that fails.
  query.set("forcerm", "1");
  const outputs: { Attrs?: { name?: string } }[] = JSON.parse(query.get("outputs") || "[]") ?? [];
  await setting.images.reinstate();
  return noting(setting, [...query.getAll("t"), ...outputs.flatMap(({ Attrs }) => Attrs?.name?.split(",") ?? [])]);
}

export async function commit(call: Call, setting: Setting): Promise<Passage> {
  const { engine, owners } = setting;
  const container = await engine.containers.inspect(encodeURIComponent(call.query.get("container") ?? ""));
  const pauses = !call.query.get("pause") || call.flag("pause");
  if (pauses) owners.require({ act: "change", verb: "pause and commit", thing: await owners.container(container) });
  call.query.set("container", container.Id);
  return noting(setting, [referenceIn(call, "repo")]);
}

export async function pullOrImport(call: Call, setting: Setting): Promise<Passage | undefined> {
  if (!call.query.get("fromImage")) return noting(setting, [referenceIn(call, "repo")]);
  const { engine, images } = setting;
  const reference = referenceIn(call, "fromImage");
  if (reference.includes("@")) return undefined;
  // With no tag the engine pulls every one.
  const listed = await engine.images.list({ reference: [fullTag(reference).replace(/:[^:]*$/, "")] });
  const isWanted = (tag: string): boolean => !/:[^/]*$/.test(reference) || fullTag(tag) === fullTag(reference);
  const here = listed.flatMap(({ RepoTags }) => RepoTags ?? []).filter(isWanted);
  if (here.length === 0) images.pulled.add(fullTag(reference));
  return here.length === 0 ? undefined : noting(setting, here, { ids: false, pulled: true });
}

/** An archive's tags are at its end, and have to be noted before the engine has it. */
export async function load(call: Call, setting: Setting): Promise<Passage> {
  const { place, programs } = setting.context;
  const file = join(place.scratch, `load-${randomBytes(4).toString("hex")}`);
  const read = async (member: string): Promise<unknown> => {
    for (const name of [member, `./${member}`]) {
      // tar knows every compression that the engine does.
      const exit = await programs.capture({
        file: "tar",
        args: ["-xOf", file, name],
        env: setting.context.environment(),
      });
      if (exit.exitCode === 0) return JSON.parse(exit.stdout);
    }
    return undefined;
  };
  try {
    await pipeline(call.body, createWriteStream(file));
    const [docker, oci] = (await Promise.all([read("manifest.json"), read("index.json")])) as [
      { RepoTags?: string[] | null }[] | undefined,
      { manifests?: { annotations?: Record<string, string> }[] } | undefined,
    ];
    if (!docker && !oci)
      throw new EngineError(400, "this is no image archive: tar finds no manifest.json or index.json");
    const tags = [
      ...(docker ?? []).flatMap(({ RepoTags }) => RepoTags ?? []),
      ...(oci?.manifests ?? []).flatMap(({ annotations }) => annotations?.["io.containerd.image.name"] ?? []),
    ];
    const passage = await noting(setting, tags, { ids: tags.length === 0 });
    call.body = createReadStream(file).once("close", () => rmSync(file, { force: true }));
    return passage;
  } catch (error) {
    rmSync(file, { force: true });
    throw error;
  }
}

export async function tagImage(call: Call, setting: Setting, name: string): Promise<Passage> {
  const { Id } = await setting.engine.images.inspect(await setting.images.meant(name));
  call.path = `/images/${Id}/tag`;
  const end = await setting.images.begin([referenceIn(call, "repo")].filter(Boolean));
  return { after: ({ ok }) => end({ ok, ids: [Id] }) };
}

export async function inspectImage(call: Call, { images }: Setting, name: string): Promise<undefined> {
  call.path = call.path.replace(/.*(?=\/)/s, `/images/${await images.meant(name)}`);
}

export async function useImages(_: Call, { images }: Setting): Promise<undefined> {
  await images.reinstate();
}

/** A command may remove the tags that it has set or pulled, and an image of the run's that has no others. */
export async function removeImage(call: Call, setting: Setting, name: string): Promise<Passage> {
  const { engine, images, owners, context } = setting;
  await images.reinstate();
  const [image, notes, owned] = await Promise.all([
    engine.images.inspect(name),
    images.notes(),
    ownedImages(engine, context.ledger.record),
  ]);
  const hold = heldName(context.place.slot, image.Id);
  const all = (image.RepoTags ?? []).map(fullTag);
  const byTag = all.includes(fullTag(name));
  const tags = byTag ? [fullTag(name)] : all.filter((tag) => !isHeldName(tag));
  const isMade = owned.includes(image.Id) || notes.some(({ made, now }) => made && now === image.Id);
  const isOwn = (tag: string): boolean =>
    images.pulled.has(tag) ||
    owned.includes(tag) ||
    notes.some((it) => it.tag === tag && it.now === image.Id && !it.failed);
  const isFetched = (tag: string): boolean => images.pulled.has(tag) || owned.includes(tag);
  const mayGo = isMade || tags.some(isFetched);
  const foreign = tags.find((tag) => !isOwn(tag)) ?? (byTag || mayGo ? undefined : name);
  const thing: Thing = { kind: "image", name: foreign ?? name, owner: { is: foreign ? "nobody" : "run" } };
  owners.require({ act: "change", verb: "remove", thing });

  // By force, Podman would also remove whatever containers run on it.
  if (engine.podman) call.query.delete("force");
  // Its parents may be anybody's.
  call.query.set("noprune", String(!isMade));
  const noted = tags.filter((tag) => !isFetched(tag));
  if (!byTag && noted.length > 0) {
    // By id the engine would take other runs' holds too, and count ours as a second repository.
    const passage = await noting(setting, noted, { ids: false });
    for (const tag of noted) await engine.images.remove(tag, { force: call.flag("force") });
    await passage.after?.({ ok: true, tail: "" });
    return { answer: noted.map((Untagged) => ({ Untagged })) };
  }
  if (!byTag && all.includes(hold)) call.path = `/images/${hold}`;
  else if (!byTag) call.path = `/images/${image.Id}`;
  return noting(setting, noted, { ids: false });
}

async function noting({ images }: Setting, tags: string[], { ids = true, pulled = false } = {}): Promise<Passage> {
  const named = tags.filter(Boolean);
  const end = await images.begin(named, pulled);
  return {
    after({ ok, tail }) {
      const told = ids ? [...tail.matchAll(MADE_IMAGE)].map(([, id = ""]) => id).reverse() : [];
      return end({ ok: ok && !tail.includes('"errorDetail"'), ids: told });
    },
  };
}

/** Empty when the call names none. */
function referenceIn({ query }: Call, key: string): string {
  const [name, tag] = [query.get(key) ?? "", query.get("tag")];
  if (!name || !tag) return name;
  return `${name.replace(/@.*/, "").replace(/:[^/]*$/, "")}${tag.includes(":") ? "@" : ":"}${tag}`;
}
