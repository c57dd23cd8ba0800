import { Failure } from "../errors.js";

/** A placeholder and its value. */
interface Filled {
  written: string;
  text: string;
}

/** Joins the pieces of a URL or an HTTP target, so that no value reaches beyond the part that it stands in. */
export function joinUrl(pieces: (string | Filled)[]): string {
  const credentialsEnd = endOfCredentials(pieces);
  let [url, inPath] = ["", false];
  for (const [index, piece] of pieces.entries()) {
    if (typeof piece === "string") url += piece;
    else {
      inPath ||= /[/?#]/.test(url.replace("://", ""));
      if (inPath) url += pathPiece(piece, url);
      else url += index > 0 && index < credentialsEnd ? encodeURIComponent(piece.text) : hostPiece(piece, url);
    }
  }
  return url;
}

/** The index of the piece with the `@` of `user:password@host`, else -1. */
function endOfCredentials(pieces: (string | Filled)[]): number {
  for (const [index, piece] of pieces.entries()) {
    const mark = typeof piece === "string" && /[@/?#]/.exec(piece.replace("://", ""))?.[0];
    if (mark) return mark === "@" ? index : -1;
  }
  return -1;
}

function pathPiece({ written, text }: Filled, before: string): string {
  // Escaping does not help: URL parsers read %2E%2E as `..` too.
  if (/^\.\.?$/.test(text) && /^[^?#]*\/$/.test(before))
    throw new Failure(`${written} is "${text}", which cannot be a path segment`);
  return encodeURIComponent(text);
}

function hostPiece({ written, text }: Filled, before: string): string {
  // A whole address, or the whole path after a host, as a Location header or a `next` link gives it.
  const whole = /^([A-Za-z]+ +)?$/.test(before) || (text.startsWith("/") && !before.endsWith("/"));
  if (whole) return text.replace(/\s/g, encodeURIComponent);
  if (/^[\w.:[\]-]*$/.test(text)) return text;
  throw new Failure(`${written} stands in a host name, but its value is not part of one`);
}
