import { Search } from "../../actions/output/search.js";
import type { Entry } from "../tree.js";

/** Past this many hits the answer is plain, and the rest of a place is not read. */
const ENOUGH_HITS = 100;

export interface Hit {
  path: string;
  needle: string;
}

export interface Searched {
  hits: Hit[];
  files: number;
  bytes: number;
}

/** Looks for the texts in every name and file of a tree, a chunk at a time. `isOwn` excuses a path that has a hit. */
export async function searchTree(
  entries: AsyncIterable<Entry>,
  needles: string[],
  isOwn: (path: string) => Promise<boolean>,
  searched: Searched,
): Promise<void> {
  for await (const { path, content } of entries) {
    const named = needles.find((needle) => path.slice(path.lastIndexOf("/") + 1).includes(needle));
    const needle = (content && (await searchFile(content, needles, searched))) ?? named;
    if (needle !== undefined && !(await isOwn(path))) searched.hits.push({ path, needle });
    if (searched.hits.length >= ENOUGH_HITS) return;
  }
}

async function searchFile(
  content: AsyncIterable<Buffer>,
  needles: string[],
  searched: Searched,
): Promise<string | undefined> {
  const search = new Search(needles);
  let found: string | undefined;
  searched.files++;
  for await (const chunk of content) {
    searched.bytes += chunk.length;
    if (found !== undefined) continue;
    search.push(chunk);
    found = needles.find((needle) => search.found(needle));
  }
  return found;
}
