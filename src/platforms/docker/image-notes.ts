import { createHash, randomBytes } from "node:crypto";
import { ROLE_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import type { Engine } from "./engine/engine.js";
import { EngineError, unlessMissing } from "./engine/errors.js";
import { EMPTY_TAR } from "./engine/images.js";
import type { Volume } from "./engine/volumes.js";

const ROLE = "image-note";
const NOTE_LABEL = "dev.testenv.image";
/** An image that loses its last tag can be collected, so those that a note names get one in this repository. */
const HELD = "testenv-held";

/**
 * What a command did, or is about to do, to an image tag. Tags have no labels, so each note is an empty volume:
 * there other runs see it too, and it outlasts `kill -9`.
 */
export interface ImageNote {
  /** Absent for an image that was made without one. */
  tag?: string;
  /** The image that the tag named before any run touched it; absent if it named none. */
  was?: string;
  /** The image that the command left there: empty if it removed the tag, absent while its call is under way. */
  now?: string;
  /** `now` was made by a run. */
  made?: boolean;
  pulled?: boolean;
  /** The call failed, and left the tag alone. */
  failed?: boolean;
  at: number;
}

export interface StoredNote extends ImageNote {
  volume: string;
  slot: string;
}

export function isNote({ Labels }: Volume): boolean {
  return Labels?.[ROLE_LABEL] === ROLE;
}

/** Oldest first. */
export function notesIn(volumes: Volume[]): StoredNote[] {
  const read = ({ Name, Labels }: Volume): StoredNote => ({
    ...JSON.parse(Labels?.[NOTE_LABEL] ?? "{}"),
    volume: Name,
    slot: Labels?.[SLOT_LABEL],
  });
  return volumes
    .filter(isNote)
    .map(read)
    .sort((a, b) => a.at - b.at);
}

/** Every run's. */
export async function readNotes(engine: Engine): Promise<StoredNote[]> {
  return notesIn(await engine.volumes.list({ label: [`${ROLE_LABEL}=${ROLE}`] }));
}

/** The tags under which the run's commands have built, loaded or tagged an image. */
export async function builtTags(engine: Engine, slot: string): Promise<string[]> {
  const notes = (await readNotes(engine)).filter(
    (note) => note.slot === slot && note.now && !note.pulled && !note.failed,
  );
  return notes.flatMap(({ tag }) => tag ?? []);
}

/** Resolves to the volume's name. */
export async function writeNote(engine: Engine, slot: string, facts: Omit<ImageNote, "at">): Promise<string> {
  const Name = `testenv-${slot}${markOf(facts.tag ?? "")}${randomBytes(4).toString("hex")}`;
  const note = JSON.stringify({ ...facts, at: Date.now() });
  await engine.volumes.create({ Name, Labels: { [SLOT_LABEL]: slot, [ROLE_LABEL]: ROLE, [NOTE_LABEL]: note } });
  for (const image of facts.tag ? [facts.was, facts.now] : []) {
    if (image) await unlessMissing(engine.images.tag(image, heldName(slot, image)));
  }
  return Name;
}

/** Events tell only a volume's name. */
export function isNoteOn(tag: string, volume: string): boolean {
  return volume.includes(markOf(tag));
}

export function heldName(slot: string, image: string): string {
  return `${HELD}:${slot}-${image.replace("sha256:", "").slice(0, 12)}`;
}

export function isHeldName(tag: string): boolean {
  return tag.startsWith(`${HELD}:`);
}

/** Puts a run's tags back, removes the images that it made, and then its notes. Safe to repeat. */
export async function undoImageWork(engine: Engine, notes: StoredNote[]): Promise<void> {
  const made = new Set(notes.flatMap(({ made, now }) => (made && now) || []));
  await putTagsBack(engine, notes, made);
  const held = new Map(
    notes.flatMap(({ slot, tag, was, now }) =>
      (tag ? [was, now] : []).flatMap((id) => (id ? [[id, slot] as const] : [])),
    ),
  );
  await Promise.all([...held].map(([id, slot]) => removeTag(engine, heldName(slot, id), made.has(id))));
  // Newest first, since the classic builder's images depend on the ones they were built from.
  for (const id of [...made].reverse()) await removeUntagged(engine, id);
  await Promise.all(notes.map(({ volume }) => engine.volumes.remove(volume)));
}

/** A tag that somebody else has moved since stays where they put it. */
export async function putTagsBack(engine: Engine, notes: StoredNote[], made = new Set<string>()): Promise<void> {
  const putBack = async ({ tag, was }: StoredNote): Promise<void> => {
    if (tag === undefined) return;
    const current = (await engine.images.idOf(tag)) ?? "";
    const left = notes.filter((note) => note.tag === tag).map(({ now }) => now);
    // A call that was cut off left no word of its result, so whatever is there is taken for its work.
    if (current === (was ?? "") || !(left.includes(current) || left.includes(undefined))) return;
    if (was) await unlessMissing(engine.images.tag(was, tag));
    else await removeTag(engine, tag, made.has(current) || !left.includes(current));
  };
  await Promise.all([...new Map(notes.map((note) => [note.tag, note])).values()].map(putBack));
}

/** Removing an image's last tag removes the image. To spare it, the tag is first moved to an empty one. */
async function removeTag(engine: Engine, tag: string, withImage: boolean): Promise<void> {
  const image = await unlessMissing(engine.images.inspect(tag));
  if (!image) return;
  if (withImage || (image.RepoTags ?? []).length > 1) {
    if (await unlessInUse(engine.images.remove(tag))) return;
  }
  await engine.images.import(tag, EMPTY_TAR);
  await engine.images.remove(tag);
}

async function removeUntagged(engine: Engine, id: string): Promise<void> {
  const image = await unlessMissing(engine.images.inspect(id));
  if (image && (image.RepoTags ?? []).length === 0) await unlessInUse(engine.images.remove(id));
}

/** False when somebody else's container or image has come to depend on the image, which then stays. */
async function unlessInUse(removal: Promise<void>): Promise<boolean> {
  try {
    await removal;
    return true;
  } catch (error) {
    if (error instanceof EngineError && error.status === 409) return false;
    throw error;
  }
}

function markOf(tag: string): string {
  return `.image-${createHash("sha256").update(tag).digest("hex").slice(0, 12)}-`;
}
