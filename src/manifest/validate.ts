import { type ManifestPath, UsageError } from "../errors.js";
import { audit } from "./audit/index.js";
import { formatDiagnostic } from "./diagnostic.js";
import { type Files, filesOnDisk } from "./files.js";
import type { Position, Problem, ProviderOptions, Sources } from "./loaded.js";
import { conform } from "./loader/conform.js";
import { type Finding, Findings } from "./loader/findings.js";
import { applyOutsideSchemas, schemaWith } from "./loader/outside-providers.js";
import { SourceReader } from "./loader/sources.js";
import { childOf, LIMITS, offsetOf, type Tree, treeOf, Unreadable } from "./loader/tree.js";
import { type GateSettings, type Manifest, manifestSchema } from "./schema/manifest.js";
import { assembleSuite, type Origin } from "./suite/index.js";

export type Validation = { errors: Problem[]; warnings: Problem[] } & (
  | { ok: true; valid: true; data: Manifest }
  | { ok: false; valid: false; data?: undefined }
);

export interface ValidateOptions extends ProviderOptions {
  /** Where the paths of `include`, `each` and `schema` start. Default: the current folder. */
  src?: string;
}

/** Its message shows every problem in its place, like a compiler. */
export class ManifestError extends UsageError {
  override readonly name: string = "ManifestError";

  constructor(
    readonly errors: Problem[],
    source?: string | Sources,
  ) {
    super(formatValidationErrors(errors, { source }));
  }
}

/** Checks a parsed manifest, or YAML text. No manifest makes it throw, and it finds every problem at once. */
export function validateManifest(raw: unknown, { src = ".", providers }: ValidateOptions = {}): Validation {
  const options = { files: filesOnDisk(src), providers };
  if (typeof raw === "string") return validateText(raw, "manifest.yaml", options).validation;
  return examine(({ budget }) => treeOf(raw, budget), options).validation;
}

/** The manifest, or a `ManifestError`. */
export function assertManifest(raw: unknown, options: ValidateOptions = {}): Manifest {
  const { data, errors } = validateManifest(raw, options);
  if (!data) throw new ManifestError(errors);
  return data;
}

/** With the `source` that they were found in, each problem's line is quoted. */
export function formatValidationErrors(
  problems: readonly Problem[],
  { source, severity }: { source?: string | Sources; severity?: "error" | "warning" } = {},
): string {
  const lines = new Map<string | undefined, string[] | undefined>();
  return problems
    .map(({ path, message, code, file, line, column }) => {
      if (!lines.has(file))
        lines.set(file, (typeof source === "object" ? source.get(file ?? "") : source)?.split("\n"));
      const isUnread = path === "" && (code === "unreadable" || code === "missing");
      const position = file && line && column && !isUnread ? { file, line, column } : undefined;
      const said = path ? `${path}: ${message}` : message;
      return formatDiagnostic({ severity, message: said, position, source: lines.get(file) });
    })
    .join("\n\n");
}

export interface Examined {
  validation: Validation;
  sources: Sources;
  locate(path: ManifestPath): Position;
}

interface Reading extends ProviderOptions {
  files: Files;
}

/** `file` is the text's path from `{src}`. */
export function validateText(text: string, file: string, options: Reading): Examined {
  return examine((reader) => readManifest(text, file, reader), options);
}

/** The `gate` block alone, which needs none of the manifest's other files. Throws when it cannot be read. */
export function gateSettingsIn(text: string): GateSettings | undefined {
  const findings = new Findings();
  const gate = childOf(readManifest(text, "manifest.yaml", new SourceReader(filesOnDisk("."), findings)), "gate");
  const settings = gate && conform(manifestSchema.shape.gate, gate, { at: ["gate"], findings });
  if (findings.errors.length > 0) throw new ManifestError(findings.errors.map(unplaced));
  return settings as GateSettings | undefined;
}

function readManifest(text: string, file: string, reader: SourceReader): Tree | undefined {
  const source = reader.add(file, text);
  if (source.text.length > LIMITS.bytes) {
    throw new Unreadable("limit", `the manifest is over the limit of ${LIMITS.bytes / 2 ** 20} MiB`);
  }
  const tree = reader.parse(source);
  if (tree?.kind !== "scalar" || tree.value !== null) return tree;
  throw new Unreadable("syntax", "the manifest is empty; `testenv init` writes a first one");
}

function examine(read: (reader: SourceReader) => Tree | undefined, { files, providers }: Reading): Examined {
  const schema = schemaWith(providers);
  const findings = new Findings();
  const reader = new SourceReader(files, findings);
  let suite: { tree: Tree; origins: Origin[] } | undefined;
  const originOf = ([part, phase, list, index]: ManifestPath): Origin | undefined =>
    part === "phases" && phase === "test" && list === "actions" ? suite?.origins[Number(index)] : undefined;
  let [value, isText]: [unknown, boolean] = [undefined, true];
  try {
    const written = read(reader);
    isText = reader.position(0) !== undefined;
    if (written) {
      suite = assembleSuite(written, reader);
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

function unplaced({ at, message, code }: Finding): Problem {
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
