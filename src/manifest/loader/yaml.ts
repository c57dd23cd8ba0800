import { Composer, type CST, type Document, isScalar, Lexer, Parser, type YAMLError } from "yaml";
import { BRACES, placeholdersIn, ROW } from "../placeholder.js";
import type { Findings } from "./findings.js";
import { type Budget, LIMITS, type Tree, tooDeep, Unreadable } from "./tree.js";
import { expand } from "./yaml-nodes.js";

// Unicode sets these two aside for a program's own use. Each is as long as a brace, so columns stay true.
const OPEN = "\uFDD0";
const CLOSE = "\uFDD1";

/** Reads YAML in which placeholders need no quotes. Undefined when its syntax is wrong. */
export function readYaml(text: string, findings: Findings, budget: Budget): Tree | undefined {
  const documents = compose(hideBraces(text));
  const errors = documents.flatMap((document) => document.errors).sort((a, b) => a.pos[0] - b.pos[0]);
  // A tab also causes errors on the valid lines around it, so report only the tabs.
  const tabs = errors.filter(({ code }) => code === "TAB_AS_INDENT");
  let reportedUpTo = -1;
  for (const error of tabs.length > 0 ? tabs : errors) {
    // One mistake causes several errors, and the first on its line is the cause.
    const [offset] = error.pos;
    if (offset <= reportedUpTo) continue;
    findings.error("syntax", [], explain(error, text), offset);
    reportedUpTo = endOfLine(text, offset);
  }
  if (reportedUpTo >= 0) return undefined;
  const [first, second] = documents.filter((document) => !isEmpty(document));
  if (!first) return { kind: "scalar", value: null, offset: 0 };
  if (second) throw new Unreadable("syntax", "a second YAML document starts here; a manifest is one", second.range[0]);
  return expand(first.contents, findings, budget, showBraces);
}

function compose(text: string): Document.Parsed[] {
  // Duplicate keys, aliases and merges are left to `expand`: the library's own handling is quadratic.
  const composer = new Composer({ schema: "core", uniqueKeys: false, resolveKnownTags: false });
  // It has no limit on errors, and a million of them take a gigabyte.
  const hooks = composer as unknown as { onError(...details: unknown[]): void };
  const record = hooks.onError;
  let errors = 0;
  hooks.onError = (...details) => {
    if (details[3] !== true && ++errors <= LIMITS.problems) record(...details);
  };
  return [...composer.compose(tokens(text), true, text.length)];
}

function tokens(text: string): CST.Token[] {
  refuseTooManyTokens(text);
  const parser = new Parser();
  const all: CST.Token[] = [];
  let strays = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      all.push(token);
      if (["error", "document", "doc-end"].includes(token.type) && ++strays > LIMITS.problems) {
        throw new Unreadable("syntax", "not valid YAML, or not one document", token.offset);
      }
    }
    // The parser's stack also holds the document and the current scalar.
    if (parser.stack.length > LIMITS.depth + 2) throw tooDeep(parser.offset);
  }
  return all.concat(...parser.end());
}

/** Counts tokens before parsing, which is the costly part. One character yields at most three tokens. */
function refuseTooManyTokens(text: string): void {
  let count = 0;
  for (const _ of text.length * 3 > LIMITS.tokens ? new Lexer().lex(text) : []) {
    if (++count > LIMITS.tokens) {
      throw new Unreadable("limit", `the manifest is over the limit of ${LIMITS.tokens} YAML tokens`);
    }
  }
}

/** Hides the braces of placeholders: YAML would read `path: {workdir}/dist` as a map and a syntax error. */
function hideBraces(text: string): string {
  const hidden = (written: string): string => written.replaceAll("{", OPEN).replaceAll("}", CLOSE);
  const hiddenIfOurs = (written: string, reference?: string): string => {
    const ours = reference === undefined ? placeholdersIn(written).length > 0 : !/[:,]/.test(reference);
    return ours ? hidden(written) : written;
  };
  return text.replace(BRACES, hiddenIfOurs).replace(ROW, hidden);
}

function showBraces(text: string): string {
  return text.includes(OPEN) || text.includes(CLOSE) ? text.replaceAll(OPEN, "{").replaceAll(CLOSE, "}") : text;
}

function isEmpty({ contents }: Document): boolean {
  return contents === null || (isScalar(contents) && contents.value === null);
}

function endOfLine(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

function explain({ code, message, pos: [offset] }: YAMLError, text: string): string {
  const line = text.slice(text.lastIndexOf("\n", offset - 1) + 1, endOfLine(text, offset));
  const said = `not valid YAML: ${showBraces(message).slice(0, 200)}`;
  if (line.startsWith("```")) return "not valid YAML: this line is a Markdown code fence; remove it";
  if (line.includes("\u00A0")) return `${said}; this line has a no-break space where a plain one belongs`;
  if (code === "TAB_AS_INDENT") return `${said}; indent with spaces`;
  if (code === "BAD_DQ_ESCAPE") return `${said}; in single quotes a backslash needs no escape`;
  if (code === "BLOCK_AS_IMPLICIT_KEY")
    return `${said}; quote a value that holds ": ", or check the next line's indent`;
  if (/\$\{|: +[{[@`%*]/.test(line) && code !== "BAD_INDENT") return `${said}; if the value is text, put it in quotes`;
  return said;
}
