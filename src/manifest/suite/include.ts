import { posix } from "node:path";
import * as z from "zod/mini";
import type { ManifestPath } from "../../errors.js";
import { conform } from "../loader/conform.js";
import { childOf, itemsOf, type MapTree, type Tree, textOf, withEntries } from "../loader/tree.js";
import { includedFileSchema, suiteFields } from "../schema/phases.js";
import type { Mention, SourceReader } from "./reader.js";

interface ActionList {
  map: MapTree;
  at: ManifestPath;
}

/** The files that `include` names, in the order of its globs and then of their paths. */
export function includedLists(test: MapTree, above: ManifestPath, reader: SourceReader): ActionList[] {
  const include = test.entries.get("include");
  if (!include) return [];
  const { findings } = reader;
  const at = [...above, "include"];
  const written = [conform(suiteFields.include, include, { at, findings })].flat();
  const globs = written.flatMap((path, index): Mention[] =>
    typeof path === "string" ? [{ path, at, offset: (itemsOf(include)[index] ?? include).offset }] : [],
  );
  const except = globs.flatMap(({ path }) => (path.startsWith("!") ? [path.slice(1)] : []));

  const trees = new Map<string, Tree | undefined>();
  for (const glob of globs.filter(({ path }) => !path.startsWith("!"))) {
    // One that has been read is the manifest itself, or was matched by an earlier glob.
    for (const path of reader.matching(glob, except).filter((path) => !reader.sources.get(path))) {
      const source = reader.open({ ...glob, path });
      if (source) trees.set(path, /\.[ct]sv$/i.test(path) ? undefined : reader.sources.parse(source));
    }
  }
  // Rows and schemas may lie beside the files that name them.
  const named = new Set([test, ...trees.values()].flatMap(dataFilesOf));
  const lists = [...trees].flatMap(([path, tree]) => (tree && !named.has(path) && listIn(tree, reader)) || []);
  if (lists.length === 0 && findings.errors.length === 0) {
    findings.error("missing", at, "matches no file of actions", include.offset);
  }
  return lists;
}

function listIn(tree: Tree, { findings }: SourceReader): ActionList | undefined {
  const map: Tree = tree.kind === "list" ? { kind: "map", entries: new Map([["actions", tree]]) } : tree;
  const actions = childOf(map, "actions");
  if (map.kind !== "map" || actions?.kind !== "list" || actions.items.length === 0) {
    const message = "an included file needs `actions`, a list of one or more; to leave it out, add !PATH to include";
    findings.error("missing_key", [], message, actions?.keyOffset ?? tree.offset);
    return undefined;
  }
  const others = withEntries(map, { actions: undefined, headers: undefined, env: undefined });
  conform(z.partial(includedFileSchema), others, { at: [], findings });
  return { map, at: [] };
}

function dataFilesOf(tree: Tree | undefined): string[] {
  if (tree?.kind === "list") return tree.items.flatMap(dataFilesOf);
  if (tree?.kind !== "map") return [];
  return [...tree.entries].flatMap(([key, item]) => {
    const path = (key === "each" || key === "schema") && textOf(item);
    return path ? [posix.normalize(path.replace(/#.*/s, ""))] : dataFilesOf(item);
  });
}
