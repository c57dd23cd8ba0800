import type { ManifestPath } from "../../errors.js";
import type { Assembler, Origin } from "../examine.js";
import type { Files } from "../files.js";
import { childOf, itemsOf, type MapTree, type Tree, textOf, withEntries } from "../loader/tree.js";
import { UnreadColumns } from "./columns.js";
import { Defaults } from "./defaults.js";
import { includedLists } from "./include.js";
import { SourceReader } from "./reader.js";
import { SchemaFiles } from "./schemas.js";
import { expandTable } from "./table.js";

const TEST = ["phases", "test"];

/**
 * Gives the manifest with one plain list of actions: included files read, a test for each row, and defaults filled in.
 * Every value keeps the offset at which it was written. What is malformed is left for `conform` to report.
 */
export function assemblerFor(files: Files): Assembler {
  return (root, sources) => assemble(root, new SourceReader(files, sources));
}

function assemble(root: Tree, reader: SourceReader): ReturnType<Assembler> {
  const phases = childOf(root, "phases");
  const test = childOf(phases, "test");
  if (root.kind !== "map" || phases?.kind !== "map" || test?.kind !== "map") return { tree: root, origins: [] };

  const lists = [{ map: test, at: TEST as ManifestPath }, ...includedLists(test, TEST, reader)];
  const steps = stepNames(test, lists);
  const shared = Defaults.of(root, test, TEST, steps, reader.findings);
  const schemas = new SchemaFiles(reader);
  const unread = new UnreadColumns();
  const [actions, origins]: [Tree[], Origin[]] = [[], []];
  for (const { map, at: above } of lists) {
    const defaults = map === test ? shared : shared.overriddenBy(map, above);
    for (const [index, action] of itemsOf(childOf(map, "actions")).entries()) {
      const at = [...above, "actions", index];
      const isTable = action.kind === "map" && action.entries.has("each");
      const tests = isTable ? expandTable(action, at, steps, reader, unread) : [{ tree: action }];
      for (const { tree, row } of tests) {
        actions.push(schemas.forCall(defaults.forAction(tree, at), at));
        origins.push({ at, row });
      }
    }
  }
  unread.report(reader.findings);

  const { before, after } = shared.forHooks(test);
  const own = test.entries.get("actions");
  const isAssembled = own ? own.kind === "list" && own.items.length > 0 : test.entries.has("include");
  const assembled = withEntries(test, {
    include: undefined,
    headers: undefined,
    env: undefined,
    before: before && schemas.forCalls(before, [...TEST, "before"]),
    after: after && schemas.forCalls(after, [...TEST, "after"]),
    actions: isAssembled || actions.length > 0 ? { ...own, kind: "list", items: orStandIn(actions) } : own,
  });
  if (own && own.kind !== "list") assembled.entries.set("actions", own);
  return { tree: withEntries(root, { phases: withEntries(phases, { test: assembled }) }), origins };
}

/** With no action left, an error has said why. An empty list would be reported once more. */
function orStandIn(actions: Tree[]): Tree[] {
  const map = (entries: Record<string, Tree>): Tree => ({ kind: "map", entries: new Map(Object.entries(entries)) });
  const text: Tree = { kind: "scalar", value: "true" };
  return actions.length > 0 ? actions : [map({ name: text, invoke: map({ run: text }) })];
}

/** The names of all calls whose responses a later one can read. */
function stepNames(test: MapTree, lists: { map: MapTree }[]): Set<string> {
  const actions = lists.flatMap(({ map }) => itemsOf(childOf(map, "actions")));
  const calls = [
    ...["before", "after"].flatMap((when) => itemsOf(childOf(test, when))),
    ...actions.flatMap((action) => itemsOf(childOf(childOf(action, "invoke"), "sequence"))),
  ];
  return new Set(calls.flatMap((call) => textOf(childOf(call, "name")) ?? []));
}
