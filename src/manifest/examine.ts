import type { ManifestPath } from "../errors.js";
import { audit } from "./audit/index.js";
import type { Position, Problem, ProviderOptions, Sources } from "./loaded.js";
import { conform } from "./loader/conform.js";
import { type Finding, Findings } from "./loader/findings.js";
import { applyOutsideSchemas, schemaWith } from "./loader/outside-providers.js";
import { SourceSet } from "./loader/sources.js";
import { childOf, childrenOf, LIMITS, offsetOf, type Tree, Unreadable } from "./loader/tree.js";
import type { Manifest } from "./schema/manifest.js";

export type Validation = { errors: Problem[]; warnings: Problem[] } & (
  | { ok: true; valid: true; data: Manifest }
  | { ok: false; valid: false; data?: undefined }
);

/** Where an action was written and, for one of a table, the offset of its row. */
export interface Origin {
  at: ManifestPath;
  row?: number;
}

/** What `suite/` does. It is passed in, so that `validate` need not load it for a manifest that has no use for it. */
export type Assembler = (root: Tree, sources: SourceSet) => { tree: Tree; origins: Origin[] };

export interface Examined {
  validation: Validation;
  sources: Sources;
  locate(path: ManifestPath): Position;
}

interface Reading extends ProviderOptions {
  assemble: Assembler;
}

/** `file` is the text's path from `{src}`. */
export function validateText(text: string, file: string, options: Reading): Examined {
  return examine((reader) => readManifest(text, file, reader), options);
}

export function readManifest(text: string, file: string, reader: SourceSet): Tree | undefined {
  const source = reader.add(file, text);
  if (source.text.length > LIMITS.bytes) {
    throw new Unreadable("limit", `the manifest is over the limit of ${LIMITS.bytes / 2 ** 20} MiB`);
  }
  const tree = reader.parse(source);
  if (tree?.kind !== "scalar" || tree.value !== null) return tree;
  throw new Unreadable("syntax", "the manifest is empty; `testenv init` writes a first one");
}

export function examine(read: (reader: SourceSet) => Tree | undefined, { assemble, providers }: Reading): Examined {
  const schema = schemaWith(providers);
  const findings = new Findings();
  const reader = new SourceSet(findings);
  let suite: { tree: Tree; origins: Origin[] } | undefined;
  const originOf = ([part, phase, list, index]: ManifestPath): Origin | undefined =>
    part === "phases" && phase === "test" && list === "actions" ? suite?.origins[Number(index)] : undefined;
  let [value, isText]: [unknown, boolean] = [undefined, true];
  try {
    const written = read(reader);
    isText = reader.position(0) !== undefined;
    if (written) {
      suite = isPlain(written) ? { tree: written, origins: [] } : assemble(written, reader);
      const { tree } = suite;
      findings.asWritten = ({ at, offset = offsetOf(tree, at), ...rest }) => {
        const origin = originOf(at);
        return { ...rest, offset, at: origin ? [...origin.at, ...at.slice(4)] : at };
      };
      value = conform(schema, tree, { at: [], findings });
    }
    applyOutsideSchemas(value, findings, providers);
    if (value) audit(value, findings, providers);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    findings.errors.push({ code: error.code, at: [], message: error.message, offset: error.offset });
  }

  const place = (finding: Finding): Problem => ({
    ...unplaced(finding),
    ...((isText || finding.offset !== undefined) && reader.position(finding.offset ?? 0)),
  });
  const sources = reader.texts;
  const [errors, warnings] = [
    inOrder(findings.errors.map(place), sources),
    inOrder(findings.warnings.map(place), sources),
  ];
  return {
    validation:
      errors.length > 0
        ? { ok: false, valid: false, errors, warnings }
        : { ok: true, valid: true, data: value as Manifest, errors, warnings },
    sources,
    locate(path) {
      // A test of a table stands at its row.
      const row = path.length === 4 ? originOf(path)?.row : undefined;
      return reader.position(row ?? (suite && offsetOf(suite.tree, path)) ?? 0) as Position;
    },
  };
}

function isPlain(root: Tree): boolean {
  const test = childOf(childOf(root, "phases"), "test");
  const namesFiles = (tree: Tree): boolean =>
    tree.kind !== "scalar" &&
    (Boolean(childOf(tree, "each") ?? childOf(tree, "schema")) || [...childrenOf(tree)].some(namesFiles));
  return !test || !(["include", "headers", "env"].some((key) => childOf(test, key)) || namesFiles(test));
}

export function unplaced({ at, message, code }: Finding): Problem {
  return { path: at.join("."), message, code };
}

/** File by file, from top to bottom. */
function inOrder(problems: Problem[], sources: Sources): Problem[] {
  const ranks = new Map([...sources.keys()].map((file, index) => [file, index]));
  const rankOf = ({ file = "" }: Problem): number => ranks.get(file) ?? -1;
  return problems.sort(
    (a, b) => rankOf(a) - rankOf(b) || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
  );
}
