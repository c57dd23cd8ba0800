import { posix } from "node:path";
import { unescape as decode } from "node:querystring";
import type { ManifestPath } from "../../errors.js";
import { digest } from "../digest.js";
import { found } from "../loader/shape.js";
import { childOf, childrenOf, itemsOf, plainValue, type Tree, textOf, withEntries } from "../loader/tree.js";
import { writeJson } from "../long-number.js";
import { nearest, suggest } from "../nearest.js";
import type { SourceReader } from "./reader.js";

const words = (list: string): string[] => list.split(/\s+/);
const TYPES = words("object array string number integer boolean null");
/** Keywords that hold a schema or a list of them, and those that hold a map of them. */
const APPLICATORS = words(`items prefixItems additionalItems unevaluatedItems contains additionalProperties
  unevaluatedProperties propertyNames allOf anyOf oneOf not if then else`);
const MAPS = words("properties patternProperties dependentSchemas dependencies $defs definitions");
const KEYWORDS = new Set([
  ...APPLICATORS,
  ...MAPS,
  ...words(`$schema $id $ref $anchor $dynamicRef $dynamicAnchor $comment $vocabulary type enum const format pattern
    required dependentRequired minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems
    maxItems uniqueItems minContains maxContains minProperties maxProperties contentEncoding contentMediaType
    contentSchema title description default examples deprecated readOnly writeOnly
    nullable example discriminator externalDocs xml`),
]);

/**
 * Reads the files that `expect.schema` leads to, and finds the mistakes that a validator would pass over.
 * A schema that uses files gains their hash as its `$comment`, so that an edit to them changes the test's definition.
 */
export class SchemaFiles {
  private readonly hashes = new Map<string, string>();

  constructor(private readonly reader: SourceReader) {}

  /** An action, a hook or a step. */
  forCall(call: Tree, at: ManifestPath): Tree {
    if (call.kind !== "map") return call;
    const [expect, invoke] = [call.entries.get("expect"), call.entries.get("invoke")];
    const steps = childOf(invoke, "sequence");
    const sequence = steps && this.forCalls(steps, [...at, "invoke", "sequence"]);
    return withEntries(call, {
      expect: expect && this.forExpect(expect, [...at, "expect"]),
      invoke: sequence && invoke?.kind === "map" ? withEntries(invoke, { sequence }) : invoke,
    });
  }

  forCalls(calls: Tree, at: ManifestPath): Tree {
    if (calls.kind !== "list") return calls;
    return { ...calls, items: calls.items.map((call, index) => this.forCall(call, [...at, index])) };
  }

  private forExpect(expect: Tree, at: ManifestPath): Tree {
    if (expect.kind !== "map") return expect;
    const [schema, not, fields] = ["schema", "not", "fields"].map((key) => expect.entries.get(key));
    if (!schema && !not && !fields) return expect;
    const each = fields?.kind === "map" ? [...fields.entries] : [];
    const entries = new Map(each.map(([path, field]) => [path, this.forExpect(field, [...at, "fields", path])]));
    return withEntries(expect, {
      schema: schema && this.forSchema(schema, [...at, "schema"]),
      not: not && this.forExpect(not, [...at, "not"]),
      fields: fields?.kind === "map" ? { ...fields, entries } : fields,
    });
  }

  private forSchema(written: Tree, at: ManifestPath): Tree {
    const isPath = written.kind === "scalar" && typeof written.value === "string" && written.value !== "";
    const schema: Tree = isPath ? { ...written, kind: "map", entries: new Map([["$ref", written]]) } : written;
    if (schema.kind === "scalar" && schema.value === null) this.error(at, "must not be empty", schema);
    if (schema.kind !== "map") return schema;
    if (schema.entries.size === 0) this.error(at, "must not be empty", schema);
    const refs = this.refsIn(schema, at, true).filter((ref) => !textOf(ref)?.startsWith("#"));
    if (refs.length === 0) return schema;
    const hashes = refs.map((ref) => this.hashOf(ref, at));
    return withEntries(schema, { $comment: { kind: "scalar", value: hashes.join(" ") } });
  }

  /** Of just the parts that the reference leads to: one OpenAPI file serves many tests. */
  private hashOf(first: Tree, at: ManifestPath): string {
    const known = this.hashes.get(textOf(first) ?? "");
    if (known) return known;
    const parts = new Set<Tree>();
    const pending = [{ ref: first, from: "" }];
    for (const { ref, from } of pending) {
      const [path = "", fragment = ""] = (textOf(ref) ?? "").split("#").map((part) => decode(part));
      // A URL can only be the $id of a schema that is read anyway. Nothing is fetched.
      if (/^[a-z][\w+.-]*:/i.test(path)) {
        if (from === "") this.error(at, "must be a file of the repo, since no schema is fetched", ref);
        continue;
      }
      const file = path === "" ? from : from === "" ? path : posix.join(posix.dirname(from), path);
      const source = this.reader.open({ path: file, at, offset: ref.offset });
      const document = source && this.reader.sources.parse(source);
      const part = document && this.partAt(document, fragment, ref, at);
      if (!source || !part || parts.has(part)) continue;
      parts.add(part);
      pending.push(...this.refsIn(part, at, false).map((ref) => ({ ref, from: source.file })));
    }
    const hash = digest(writeJson([...parts].map(plainValue)) ?? "", 16);
    this.hashes.set(textOf(first) ?? "", hash);
    return hash;
  }

  private partAt(document: Tree, fragment: string, ref: Tree, at: ManifestPath): Tree | undefined {
    let part = document;
    for (const step of fragment.split("/").slice(1)) {
      const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
      const child = childOf(part, key);
      const others = part.kind === "map" ? part.entries.keys() : [];
      if (!child)
        return this.error(at, `${textOf(ref)} leads nowhere: there is no "${key}"${suggest(key, others)}`, ref);
      part = child;
    }
    const keys = part.kind === "map" ? [...part.entries.keys()] : [];
    const isSchema = part.kind === "map" ? keys.length === 0 || keys.some((key) => KEYWORDS.has(key)) : isBoolean(part);
    if (isSchema || /^[^/]/.test(fragment)) return part;
    return this.error(
      at,
      `${textOf(ref)} is no JSON Schema; name one inside it, as in FILE#/components/schemas/Order`,
      ref,
    );
  }

  /** Files that other tools wrote have keywords of their own, so there only a near miss is reported. */
  private refsIn(schema: Tree, at: ManifestPath, isInline: boolean): Tree[] {
    if (schema.kind !== "map") return [];
    return [...schema.entries].flatMap(([key, value]) => {
      if (key === "$ref") return [value];
      if (key === "type") this.checkType(value, at);
      if (!KEYWORDS.has(key) && !key.startsWith("x-")) {
        const meant = nearest(key, KEYWORDS);
        const message = `JSON Schema has no keyword "${key}"; ${meant ? `did you mean "${meant}"?` : "fields go under properties"}`;
        if (isInline) this.reader.findings.error("unknown_key", at, message, value.keyOffset);
        else if (meant && key !== "id") this.reader.findings.warn("suspicious", at, message, value.keyOffset);
      }
      const isApplicator = APPLICATORS.includes(key);
      const inner = MAPS.includes(key) || (isApplicator && value.kind === "list") ? childrenOf(value) : [];
      return [...inner, ...(isApplicator ? [value] : [])].flatMap((one) => this.refsIn(one, at, isInline));
    });
  }

  private checkType(type: Tree, at: ManifestPath): void {
    for (const one of type.kind === "list" ? itemsOf(type) : [type]) {
      const name = textOf(one);
      if (name === undefined) this.error(at, `a type must be text such as "null", but is ${found(one)}`, one);
      else if (!TYPES.includes(name)) this.error(at, `JSON Schema has no type "${name}"${suggest(name, TYPES)}`, one);
    }
  }

  private error(at: ManifestPath, message: string, place: Tree): undefined {
    this.reader.findings.error("invalid_value", at, message, place.offset);
  }
}

function isBoolean(tree: Tree): boolean {
  return tree.kind === "scalar" && typeof tree.value === "boolean";
}
