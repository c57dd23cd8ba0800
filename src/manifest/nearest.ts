import { distance } from "fastest-levenshtein";
import { firstFew } from "../result/excerpt.js";

const LONGEST_WORD = 100;

/** The candidate that `word` most likely misspells or shortens, if one is close enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = simplify(word);
  let best: string | undefined;
  let least = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate.length > LONGEST_WORD) continue;
    const cost = Math.min(typingCost(typed, simplify(candidate)), overlapCost(typed, simplify(candidate)));
    if (cost < least) [best, least] = [candidate, cost];
  }
  return best;
}

/** `; did you mean "x"?`, else `; known: a, b`, else nothing. It ends a sentence that names the unknown word. */
export function suggest(word: string, candidates: Iterable<string>): string {
  const known = [...candidates];
  const near = nearest(word, known);
  if (near !== undefined) return `; did you mean "${near}"?`;
  if (known.length === 0) return "";
  return `; known: ${firstFew(known, 20)}`;
}

function simplify(word: string): string {
  return word.normalize("NFKC").toLowerCase().replace(/[-_ ]/g, "");
}

function typingCost(typed: string, candidate: string): number {
  const edits = distance(typed, candidate);
  if (edits >= Math.max(typed.length, 1)) return Number.POSITIVE_INFINITY;
  const swapped = edits === 2 && [...typed].sort().join("") === [...candidate].sort().join("");
  return swapped ? 1 : edits;
}

/** `memory` for `mem`, `token` for `access_token`: ranked between one typo and two. */
function overlapCost(typed: string, candidate: string): number {
  const [short, long] = typed.length < candidate.length ? [typed, candidate] : [candidate, typed];
  return short.length >= 3 && (long.startsWith(short) || long.endsWith(short)) ? 1.5 : Number.POSITIVE_INFINITY;
}
