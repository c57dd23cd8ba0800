import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { folderCorpus } from "../../gate/pipeline/folder-corpus.js";
import { judgeResults } from "../../gate/pipeline/judge.js";
import { PAGE_FILE, type Reported, renderPage } from "../../gate/pipeline/page.js";
import { DECISION_FILE, RESULT_FILE } from "../../gate/pipeline/result-files.js";
import { junitReport } from "../../report/junit.js";
import { markdownReport } from "../../report/markdown.js";
import { type Decision, decisionSchema } from "../../result/decision.js";
import { readRunResult } from "../../result/read.js";
import type { RunResult } from "../../result/schema.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";
import { saveReport } from "../save.js";

const RENDERERS = {
  html: renderPage,
  junit: ({ result }: Reported): string => junitReport(result),
  markdown: ({ result, decision }: Reported): string => markdownReport(result, { decision }),
};

interface ReportFlags {
  format?: keyof typeof RENDERERS;
  output?: string;
  corpus?: string;
  base?: string;
}

const BY_EXTENSION: Record<string, ReportFlags["format"]> = { ".xml": "junit", ".md": "markdown" };

export const command: Command<ReportFlags> = async ([given = ""], flags) => {
  const file = existsSync(given) && statSync(given).isDirectory() ? join(given, RESULT_FILE) : given;
  const result = readRunResult(file);
  const runFolder = runFolderOf(file, result);
  const folder = runFolder ?? dirname(file);
  const decision =
    flags.corpus || flags.base
      ? await judge(result, flags)
      : runFolder
        ? storedDecision(join(runFolder, DECISION_FILE))
        : undefined;
  const format = flags.format ?? BY_EXTENSION[extname(flags.output ?? "")] ?? "html";
  const text = RENDERERS[format]({ result, decision, folder });

  // Nobody reads a page in a terminal.
  const toTerminal = format === "html" && process.stdout.isTTY && !flags.json;
  const output = flags.output ?? (toTerminal ? join(folder, PAGE_FILE) : undefined);
  if (output !== undefined) saveReport(output, text, [file]);
  if (flags.json) printJson(output === undefined ? { format, text } : { format, output });
  else process.stdout.write(output === undefined ? text : `${output}\n`);
  return EXIT.pass;
};

/** Where the evidence is. A copy made with --output leads back to its run, while that is kept. */
function runFolderOf(file: string, { slot, endedAt }: RunResult): string | undefined {
  if (basename(file) === RESULT_FILE) return dirname(file);
  const original = slot && /^[\w-]+$/.test(slot) && join(".testenv/runs", slot);
  if (!original || !existsSync(join(original, RESULT_FILE))) return undefined;
  // The slot may have been used again, and merged shards name the first one's.
  const kept = readRunResult(join(original, RESULT_FILE));
  return kept.endedAt === endedAt && !kept.shard ? original : undefined;
}

async function judge(result: RunResult, { corpus, base }: ReportFlags): Promise<Decision> {
  const readOnly = corpus === undefined ? undefined : { read: folderCorpus(corpus).read };
  return (await judgeResults([result], { cwd: process.cwd(), base, corpus: readOnly })).decision;
}

function storedDecision(file: string): Decision | undefined {
  if (!existsSync(file)) return undefined;
  try {
    return decisionSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    console.error(`warning: ${file} is not a decision, so the report has none`);
    return undefined;
  }
}
