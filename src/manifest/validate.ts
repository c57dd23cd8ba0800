import { UsageError } from "../errors.js";
import { formatValidationErrors } from "./diagnostic.js";
import { examine, readManifest, unplaced, type Validation, validateText } from "./examine.js";
import { filesOnDisk } from "./files.js";
import type { Problem, ProviderOptions, Sources } from "./loaded.js";
import { conform } from "./loader/conform.js";
import { Findings } from "./loader/findings.js";
import { SourceSet } from "./loader/sources.js";
import { childOf, treeOf } from "./loader/tree.js";
import { type GateSettings, type Manifest, manifestSchema } from "./schema/manifest.js";
import { assemblerFor } from "./suite/index.js";

export { formatValidationErrors, type Validation };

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
  const options = { assemble: assemblerFor(filesOnDisk(src)), providers };
  if (typeof raw === "string") return validateText(raw, "manifest.yaml", options).validation;
  return examine(({ budget }) => treeOf(raw, budget), options).validation;
}

/** The manifest, or a `ManifestError`. */
export function assertManifest(raw: unknown, options: ValidateOptions = {}): Manifest {
  const { data, errors } = validateManifest(raw, options);
  if (!data) throw new ManifestError(errors);
  return data;
}

/** The `gate` block alone, which needs none of the manifest's other files. Throws when it cannot be read. */
export function gateSettingsIn(text: string): GateSettings | undefined {
  const findings = new Findings();
  const gate = childOf(readManifest(text, "manifest.yaml", new SourceSet(findings)), "gate");
  const settings = gate && conform(manifestSchema.shape.gate, gate, { at: ["gate"], findings });
  if (findings.errors.length > 0) throw new ManifestError(findings.errors.map(unplaced));
  return settings as GateSettings | undefined;
}
