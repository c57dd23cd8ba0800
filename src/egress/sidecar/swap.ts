import { Transform } from "node:stream";

/** What to find and what to put in its place, both as latin1: one character a byte. */
export type Swaps = Map<string, string>;

export function bytesOf(text: string): string {
  return Buffer.from(text).toString("latin1");
}

export function swapText(text: string, swaps: Swaps): string {
  return swaps.size === 0 ? text : text.replace(patternOf(swaps), (found) => swaps.get(found) ?? found);
}

/** Holds back only bytes that may begin a match, so that a stream of events is not delayed. */
export function swapStream(swaps: Swaps): Transform {
  const pattern = patternOf(swaps);
  let held = "";
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      const text = held + chunk.toString("latin1");
      let undecided = unfinishedMatch(text, 0, swaps);
      let passed = "";
      let from = 0;
      for (const { 0: found, index } of text.matchAll(pattern)) {
        if (index >= undecided) break;
        passed += text.slice(from, index) + swaps.get(found);
        from = index + found.length;
        if (from > undecided) undecided = unfinishedMatch(text, from, swaps);
      }
      held = text.slice(undecided);
      done(null, Buffer.from(passed + text.slice(from, undecided), "latin1"));
    },
    flush(done) {
      done(null, Buffer.from(swapText(held, swaps), "latin1"));
    },
  });
}

/** Longest first, so that a secret that begins with another is replaced whole. */
function patternOf(swaps: Swaps): RegExp {
  const needles = [...swaps.keys()].sort((a, b) => b.length - a.length);
  return new RegExp(needles.map((needle) => needle.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
}

/** The first index from which the rest of the text is the beginning of a needle; else the text's length. */
function unfinishedMatch(text: string, from: number, swaps: Swaps): number {
  let first = text.length;
  for (const needle of swaps.keys()) {
    for (let index = Math.max(from, text.length - needle.length + 1); index < first; index++) {
      if (text[index] === needle[0] && needle.startsWith(text.slice(index))) first = index;
    }
  }
  return first;
}
