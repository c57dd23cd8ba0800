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
  private underWay = 0;
  private returning: Promise<void> = Promise.resolve();

  constructor(
    private readonly engine: Engine,
    private readonly slot: string,
    /** The tag under which the copy builds what its compose files build as this one. */
    private readonly builtAs: (tag: string) => string,
  ) {}

  /** For a call that moves tags or goes by them. Outside such calls, a tag that was here names what it did before. */
  async during<T>(call: () => Promise<T>): Promise<T> {
    this.underWay++;
    try {
      return await call();
    } finally {
      // Release tries again.
      if (--this.underWay === 0) this.returning = this.returning.then(() => this.putBack()).catch(() => {});
      await this.returning;
    }
  }

  /** Call before the engine may move these tags, and call the result once it is done. */
  async begin(references: string[], pulled?: boolean): Promise<(outcome: ImageOutcome) => Promise<void>> {
    const { engine, slot } = this;
    await this.returning;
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
    const own = notes.findLast(({ slot, now, failed }) => slot === this.slot && now !== undefined && !failed);
    const built = this.builtAs(tag);
    if (built !== tag && (!own || own.pulled)) {
      // Before there is a build, only a pull can stand in for it: what is here otherwise is the live stack's.
      if (!(own || this.pulled.has(tag)) || (await this.engine.images.idOf(built))) return built;
    }
    if (notes.length === 0) return reference;
    const current = await this.engine.images.idOf(tag);
    const wanted = own ? own.now : originalOf(current, notes);
    // A tag that is to be put back may move before the engine reads it.
    const isSettled = wanted === current && notes.every(({ was }) => !was);
    return wanted && !isSettled ? ((await this.engine.images.idOf(wanted)) ?? reference) : reference;
  }

  /** For builds, `save` and `push`, which go by name: gives the run its tags again where they have been put back. */
  async reinstate(): Promise<void> {
    await this.returning;
    const done = (await this.notes()).filter(({ now, failed }) => now !== undefined && !failed);
    for (const [tag, { was, now }] of new Map(done.map((note) => [note.tag, note]))) {
      if (!tag || !now || now === was || (await this.engine.images.idOf(tag)) !== was) continue;
      await unlessMissing(this.engine.images.tag(now, tag));
    }
  }

  private async putBack(): Promise<void> {
    const notes = await this.notes();
    // A call that has begun since has that to do.
    if (this.underWay === 0)
      await putTagsBack(
        this.engine,
        notes.filter(({ was }) => was),
      );
  }
}

/** What a tag would name had no run moved it. */
function originalOf(current: string | undefined, notes: StoredNote[]): string | undefined {
  const mover = notes.findLast(({ now }) => now === (current ?? "")) ?? notes.findLast(({ now }) => now === undefined);
  return mover ? mover.was : current;
}
