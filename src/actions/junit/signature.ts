import { fingerprint } from "../fingerprint.js";
import type { Sources } from "./place.js";
import type { Fault } from "./report.js";

export interface Normalizing {
  sources: Sources;
  /** Takes what varies between runs out of a text. */
  steady(text: string): string;
}

/** How a case failed: equal across runs for one failure, and different for another. */
export function signatureOfCase(faults: Fault[], reading: Normalizing): string {
  return fingerprint(faults.map((fault) => wayOf(fault, reading)));
}

/** A failure's type and place. A report that gives no place leaves only its words to go by. */
function wayOf({ kind, type, message = "", text }: Fault, { sources, steady }: Normalizing): unknown {
  const named = /\b[A-Z]\w*(?:Error|Exception)\b/.exec(`${message}\n${text}`)?.[0];
  const frames = sources.framesIn(text);
  const own = frames.filter(({ file }) => sources.find(file));
  const places = (own.length > 0 ? own : frames).map((frame) => sources.describe(frame));
  return [kind, type, named, places.length > 0 ? places : steady(`${message}\n${text}\n`)];
}
