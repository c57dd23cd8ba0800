import { LineCounter } from "yaml";
import { type ManifestPath, UsageError } from "../errors.js";
import { audit } from "./audit/index.js";
import { formatDiagnostic } from "./diagnostic.js";
import type { Position, Problem, ProviderOptions } from "./loaded.js";
import { conform } from "./loader/conform.js";
import { type Finding, Findings } from "./loader/findings.js";
import { applyOutsideSchemas, schemaWith } from "./loader/outside-providers.js";
import { LIMITS, offsetOf, type Tree, treeOf, Unreadable } from "./loader/tree.js";
import { readYaml } from "./loader/yaml.js";
import type { Manifest } from "./schema/manifest.js";

export type Validation = { errors: Problem[]; warnings: Problem[] } & (
  | { ok: true; valid: true; data: Manifest }
  | { ok: false; valid: false; data?: undefined }
);

/** Its message shows every problem in its place, like a compiler. */
export class ManifestError extends UsageError {
  override readonly name: string = "ManifestError";

  constructor(
    readonly errors: Problem[],
    source?: string,
  ) {
    super(formatValidationErrors(errors, { source }));
  }
}

/** Checks a parsed manifest, or YAML text. No manifest makes it throw, and it finds every problem at once. */
export function validateManifest(raw: unknown, options: ProviderOptions = {}): Validation {
  if (typeof raw === "string") return validateText(raw, "manifest.yaml", options).validation;
  return examine(() => treeOf(raw), unplaced, options);
}

/** The manifest, or a `ManifestError`. */
export function assertManifest(raw: unknown, options: ProviderOptions = {}): Manifest {
  const { data, errors } = validateManifest(raw, options);
  if (!data) throw new ManifestError(errors);
  return data;
}

/** With the `source` that they were found in, each problem's line is quoted. */
export function formatValidationErrors(
  problems: readonly Problem[],
  { source, severity }: { source?: string; severity?: "error" | "warning" } = {},
): string {
  const lines = source?.split("\n");
  return problems
    .map(({ path, message, code, file, line, column }) => {
      const position =
        file && line && column && code !== "unreadable" && code !== "missing" ? { file, line, column } : undefined;
      return formatDiagnostic({ severity, message: path ? `${path}: ${message}` : message, position, source: lines });
    })
    .join("\n\n");
}

export interface ValidatedText {
  validation: Validation;
  /** Without a byte-order mark, and with plain line ends. */
  text: string;
  locate(path: ManifestPath): Position;
}

/** `file` is what positions call the text. */
export function validateText(saved: string, file: string, options: ProviderOptions = {}): ValidatedText {
  const text = saved.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const position = positionsIn(text, file);
  let tree: Tree | undefined;
  const locate = (path: ManifestPath): Position => position(tree ? offsetOf(tree, path) : 0);
  const read = (findings: Findings): Tree | undefined => {
    if (text.length > LIMITS.bytes) throw tooLarge();
    tree = readYaml(text, findings);
    return tree;
  };
  const place = (finding: Finding): Problem => ({
    ...unplaced(finding),
    ...(finding.offset === undefined ? locate(finding.at) : position(finding.offset)),
  });
  return { validation: examine(read, place, options), text, locate };
}

export function tooLarge(): Unreadable {
  return new Unreadable("limit", `the manifest is over the limit of ${LIMITS.bytes / 2 ** 20} MiB`);
}

function examine(
  read: (findings: Findings) => Tree | undefined,
  place: (finding: Finding) => Problem,
  { providers }: ProviderOptions,
): Validation {
  const schema = schemaWith(providers);
  const findings = new Findings();
  let value: unknown;
  try {
    const tree = read(findings);
    if (tree) value = conform(schema, tree, { at: [], findings });
    applyOutsideSchemas(value, findings, providers);
    if (value) audit(value, findings, providers);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    findings.errors.push({ code: error.code, at: [], message: error.message, offset: error.offset });
  }
  const [errors, warnings] = [inOrder(findings.errors.map(place)), inOrder(findings.warnings.map(place))];
  if (errors.length > 0) return { ok: false, valid: false, errors, warnings };
  return { ok: true, valid: true, data: value as Manifest, errors, warnings };
}

function unplaced({ at, message, code }: Finding): Problem {
  return { path: at.join("."), message, code };
}

/** From top to bottom. A mistake in an anchor is reported once, however many aliases repeat it. */
function inOrder(problems: Problem[]): Problem[] {
  const distinct = new Map<string, Problem>();
  for (const problem of problems) {
    const key = `${problem.line ? `${problem.line}:${problem.column}` : problem.path} ${problem.message}`;
    if (!distinct.has(key)) distinct.set(key, problem);
  }
  return [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0));
}

function positionsIn(text: string, file: string): (offset: number) => Position {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) lines.addNewLine(end + 1);
  return (offset) => {
    const { line, col } = lines.linePos(offset);
    return { file, line, column: col };
  };
}
