import { fullTag } from "../../../isolation/foreign.js";
import type { Engine } from "../engine/engine.js";
import { unlessMissing } from "../engine/errors.js";
import { putTagsBack, readNotes, type StoredNote, writeNote } from "../image-notes.js";

/** How a call that may have moved tags ended. */
export interface ImageOutcome {
  ok: boolean;
  /** Ids that its answer gave for what it made. */
  ids?: string[];
}

/** Notes what commands do to images, so that release can undo it, and keeps two runs from using each other's builds. */
export class ImageWork {
  /** Tags that were not here until a command pulled them. They stay, unless a command removes them. */
  readonly pulled = new Set<string>();

  constructor(
    private readonly engine: Engine,
    private readonly slot: string,
  ) {}

  /** Call before the engine may move these tags, and call the result once it is done. */
  async begin(references: string[], pulled?: boolean): Promise<(outcome: ImageOutcome) => Promise<void>> {
    const { engine, slot } = this;
    const tags = [...new Set(references.map(fullTag))];
    const [earlier, listed] = await Promise.all([readNotes(engine), engine.images.list()]);
    const currents = await Promise.all(tags.map((tag) => engine.images.idOf(tag)));
    // Read twice, since another run may put a tag back, or move it, while we look.
    const notes = [...earlier, ...(await readNotes(engine))];
    const begun = await Promise.all(
      tags.map(async (tag, index) => {
        const was = originalOf(
          currents[index],
          notes.filter((note) => note.tag === tag),
        );
        return { tag, was, before: currents[index] ?? "", volume: await writeNote(engine, slot, { tag, was }) };
      }),
    );
    const isMade = (id: string): boolean =>
      !listed.some(({ Id }) => Id === id) || notes.some(({ made, now }) => made && now === id);

    return async ({ ok, ids = [] }) => {
      const told = ok
        ? (await Promise.all(ids.map((id) => engine.images.idOf(id)))).filter((id) => id !== undefined)
        : [];
      for (const { tag, was, before, volume } of begun) {
        // The answer is surer than the tag, which somebody else may have moved again by now.
        const now = told[0] ?? (await engine.images.idOf(tag)) ?? "";
        // A build that fails to push has moved its tag all the same.
        if (ok || now !== before)
          await writeNote(engine, slot, { tag, was, now, pulled, made: now !== "" && isMade(now) });
        // The first note may be all that names an image which is held.
        else if (was) await writeNote(engine, slot, { tag, was, now: was, failed: true });
        await engine.volumes.remove(volume);
      }
      for (const now of tags.length === 0 ? new Set(told.filter(isMade)) : []) {
        await writeNote(engine, slot, { now, made: true });
      }
    };
  }

  async notes(): Promise<StoredNote[]> {
    return (await readNotes(this.engine)).filter(({ slot }) => slot === this.slot);
  }

  /** The reference, or an id in its place when the tag does not name the image that this run means by it. */
  async meant(reference: string): Promise<string> {
    const tag = fullTag(reference);
    const notes = (await readNotes(this.engine)).filter((note) => note.tag === tag);
    if (notes.length === 0) return reference;
    const current = await this.engine.images.idOf(tag);
    const own = notes.findLast(({ slot, now, failed }) => slot === this.slot && now !== undefined && !failed);
    const wanted = own ? own.now : originalOf(current, notes);
    return wanted && wanted !== current ? ((await this.engine.images.idOf(wanted)) ?? reference) : reference;
  }

  /** For builds, `save` and `push`, which go by name: gives the run its tags again where they have been put back. */
  async reinstate(): Promise<void> {
    const done = (await this.notes()).filter(({ now, failed }) => now !== undefined && !failed);
    for (const [tag, { was, now }] of new Map(done.map((note) => [note.tag, note]))) {
      if (!tag || !now || now === was || (await this.engine.images.idOf(tag)) !== was) continue;
      await unlessMissing(this.engine.images.tag(now, tag));
    }
  }

  /** A kept stack can stand for hours, and meanwhile others' tags must mean what they did. */
  async putBack(): Promise<void> {
    await putTagsBack(
      this.engine,
      (await this.notes()).filter(({ was }) => was),
    );
  }
}

/** What a tag would name had no run moved it. */
function originalOf(current: string | undefined, notes: StoredNote[]): string | undefined {
  const mover = notes.findLast(({ now }) => now === (current ?? "")) ?? notes.findLast(({ now }) => now === undefined);
  return mover ? mover.was : current;
}
