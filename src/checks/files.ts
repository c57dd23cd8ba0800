import type { Stats } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { parseAllDocuments } from "yaml";
import { connectionManifest } from "../actions/kinds/mcp/connections.js";
import { messageOf } from "../errors.js";
import { isMap } from "../manifest/field.js";
import { renderText } from "../manifest/template.js";
import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
import { couldNotTell, fail, listed, pass, size, skip } from "./finding.js";

const LARGEST_PARSED = { json: 200_000_000, yaml: 10_000_000 };

type Format = keyof typeof LARGEST_PARSED;

export async function pathExists(written: string, check: CheckContext): Promise<Finding> {
  const path = pathOf(written, check);
  const found = await statIfThere(path);
  return found ? pass(`${path} is a ${found.isDirectory() ? "folder" : "file"}`) : fail(`${path} does not exist`);
}

export function fileParses(written: string, format: Format, check: CheckContext): Promise<Finding> {
  return parses(pathOf(written, check), format);
}

export async function manifestEmitted(check: CheckContext): Promise<Finding> {
  const emit = check.context.loaded.manifest.phases.connection?.emit;
  const path = check.facts.emitted;
  if (emit === undefined) return skip("the manifest has no connection.emit");
  if (path === undefined) return fail(`this run did not write ${pathOf(emit, check)}`);
  if (path.endsWith(".json")) return parses(path, "json");
  const bytes = (await statIfThere(path))?.size;
  return bytes ? pass(`this run wrote ${path} (${size(bytes)})`) : fail(`${path} is empty or gone`);
}

export async function mcpNamesSuffixed(written: string, { caller, context, facts }: CheckContext): Promise<Finding> {
  const suffix = renderText(written, context.scope);
  const where = facts.emitted ?? "the connection manifest";
  if (facts.emitted) {
    const parsed = await parses(facts.emitted, "json");
    if (parsed.status !== "pass") return parsed;
  }
  const document: unknown = facts.emitted
    ? JSON.parse(await readText(facts.emitted))
    : await connectionManifest(caller);
  const names = isMap(document) && isMap(document.mcpServers) ? Object.keys(document.mcpServers) : [];
  if (names.length === 0) return fail(`${where} lists no server under mcpServers`);
  const wrong = names.filter((name) => !name.endsWith(suffix));
  return wrong.length > 0
    ? fail(`in ${where}, these MCP servers do not end with "${suffix}": ${listed(wrong)}`)
    : pass(`in ${where}, every MCP server ends with "${suffix}": ${listed(names)}`);
}

function pathOf(written: string, { context }: CheckContext): string {
  return resolve(context.place.workdir, renderText(written, context.scope));
}

export function statIfThere(path: string): Promise<Stats | undefined> {
  return stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return undefined;
    throw error;
  });
}

async function parses(path: string, format: Format): Promise<Finding> {
  const found = await statIfThere(path);
  const name = format.toUpperCase();
  if (!found?.isFile()) return fail(`${path} ${found ? "is not a file" : "does not exist"}`);
  if (found.size > LARGEST_PARSED[format]) {
    return couldNotTell(`${path} is ${size(found.size)}; testenv parses ${name} up to ${size(LARGEST_PARSED[format])}`);
  }
  const text = await readText(path);
  const fault = format === "json" ? jsonFault(text) : yamlFault(text);
  return fault
    ? fail(`${path} is not valid ${name}: ${fault}`)
    : pass(`${path} is valid ${name} (${size(found.size)})`);
}

async function readText(path: string): Promise<string> {
  return new TextDecoder().decode(await readFile(path));
}

// Both parsers can quote a cut-out of the file. Part of a secret could not be redacted, so no quote is passed on.
function jsonFault(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/(, \.*|^)".*is not valid JSON$/s, "") || "it is no JSON value";
  }
}

function yamlFault(text: string): string | undefined {
  // The library's own check for duplicate keys is quadratic.
  const [error] = parseAllDocuments(text, { uniqueKeys: false }).flatMap(({ errors }) => errors);
  return error && `${error.code.toLowerCase().replaceAll("_", " ")} at line ${error.linePos?.[0].line}`;
}
