import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Ajv, type ErrorObject, MissingRefError, type Options, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { messageOf } from "../../errors.js";
import { isMap } from "../../manifest/field.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { Findings } from "../../manifest/loader/findings.js";
import { Budget, plainValue } from "../../manifest/loader/tree.js";
import { readYaml } from "../../manifest/loader/yaml.js";
import { writeJson } from "../../manifest/long-number.js";
import type { Caller } from "../caller.js";
import { withinMatchTime } from "./text.js";
import type { SchemaFault, Schemas } from "./unmet.js";

/** Many patterns in the wild escape a dash, which Unicode mode forbids. */
const regExp = Object.assign(
  (source: string, flags: string): RegExp => new RegExp(source, /\\[pP]\{|\\u\{/.test(source) ? flags : ""),
  { code: "" },
);

const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  strict: false,
  logger: false,
  // Compiling a meta-schema takes longer than most suites' requests. A keyword of the wrong type is still refused.
  validateSchema: false,
  meta: false,
  addUsedSchema: false,
  // So that 19.99 is a multiple of 0.01.
  multipleOfPrecision: 9,
  code: { regExp },
};

/** Compiles each schema of a run once. Its files come from the manifest's sources. */
export class SchemaValidators implements Schemas {
  private readonly loaded: LoadedManifest;
  private readonly compiled = new Map<string, ValidateFunction>();
  private readonly documents = new Map<string, unknown>();
  private readonly validators = new Map<unknown, Ajv>();

  constructor({ context }: Caller) {
    this.loaded = context.loaded;
  }

  faultsOf(schema: unknown, value: unknown): SchemaFault[] {
    const text = writeJson(schema) ?? "";
    const validate = this.compiled.get(text) ?? this.compile(JSON.parse(text));
    this.compiled.set(text, validate);
    const data = withDoubles(value);
    if (withinMatchTime("schema", () => validate(data))) return [];
    // A rule that a thousand items break is told once.
    const faults = new Map<string, SchemaFault>();
    for (const fault of (validate.errors ?? []).map(faultOf))
      if (!faults.has(fault.rule)) faults.set(fault.rule, fault);
    return [...faults.values()];
  }

  async close(): Promise<void> {}

  private compile(schema: Record<string, unknown>): ValidateFunction {
    const $id = `${pathToFileURL(this.loaded.src).href}/`;
    const first = typeof schema.$ref === "string" ? this.documentAt(new URL(schema.$ref, $id).href) : undefined;
    const draft = String(schema.$schema ?? (isMap(first) && first.$schema));
    const ajv = this.validatorFor(/draft-0\d/.test(draft) ? Ajv : Ajv2020);
    const added = new Set<string>();
    for (;;) {
      try {
        return ajv.compile({ $id, ...schema });
      } catch (cause) {
        const url = cause instanceof MissingRefError && !added.has(cause.missingSchema) ? cause.missingSchema : "";
        const document = url && !ajv.schemas[url] && this.documentAt(url);
        if (!document) throw new Error(`the schema cannot be used: ${messageOf(cause).replaceAll($id, "")}`, { cause });
        added.add(url);
        ajv.addSchema(document, url);
      }
    }
  }

  private validatorFor(Draft: typeof Ajv | typeof Ajv2020): Ajv {
    // Draft 4's `id` is refused unless it is removed.
    const ajv = this.validators.get(Draft) ?? formats.default(new Draft(OPTIONS).removeKeyword("id"));
    this.validators.set(Draft, ajv);
    return ajv;
  }

  /** By its file's URL or, where references start at an `$id`, by the end of that. */
  private documentAt(url: string): object | undefined {
    const { src, sources } = this.loaded;
    const wanted = decodeURI(url.replace(/#.*/s, ""));
    const [path, text] =
      [...sources].find(([path]) => wanted === `file://${resolve(src, path)}`) ??
      [...sources].find(([path]) => !wanted.startsWith("file:") && wanted.endsWith(path.replace(/^(.*\/)?/, "/"))) ??
      [];
    if (path === undefined || text === undefined) return undefined;
    if (!this.documents.has(path)) {
      const tree = readYaml(text, new Findings(), new Budget());
      this.documents.set(path, tree && withDoubles(plainValue(tree)));
    }
    return this.documents.get(path) as object | undefined;
  }
}

/** The validator knows no `LongNumber`. */
function withDoubles(value: unknown): unknown {
  return JSON.parse(writeJson(value) ?? "null");
}

function faultOf({ instancePath, schemaPath, params, message = "", data }: ErrorObject): SchemaFault {
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  const allowed = params.allowedValues ?? params.allowedValue;
  const must =
    extra === undefined ? message.replace(/^must NOT/, "not to").replace(/^must/, "to") : `not to have "${extra}"`;
  return {
    rule: [schemaPath, params.missingProperty ?? ""].join(" ").trim(),
    at: instancePath.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~")),
    must: allowed === undefined ? must : `to be ${params.allowedValues ? "one of " : ""}${JSON.stringify(allowed)}`,
    found: data,
  };
}
