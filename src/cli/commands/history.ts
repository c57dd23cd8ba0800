import { existsSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { UsageError } from "../../errors.js";
import { readHistories } from "../../gate/pipeline/folder-history.js";
import { historyMarkdown, historyPage, historyText } from "../../report/history.js";
import { plain } from "../../report/style.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";
import { wantsColor } from "../progress.js";
import { saveReport } from "../save.js";

interface HistoryFlags {
  corpus?: string;
  format?: "text" | "html" | "markdown";
  output?: string;
}

const LOCAL_RUNS = join(".testenv", "runs");
const BY_EXTENSION: Record<string, HistoryFlags["format"]> = { ".html": "html", ".md": "markdown" };

export const command: Command<HistoryFlags> = async (_, flags) => {
  const { corpus, output, json } = flags;
  const folder = corpus ?? LOCAL_RUNS;
  if (corpus !== undefined && !statSync(corpus, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`the corpus ${corpus} is not a folder: name the one that holds the stored results`);
  }
  const read = existsSync(folder) ? await readHistories(folder, { anyRun: corpus === undefined }) : undefined;
  const { histories = [], warnings = [] } = read ?? {};
  for (const warning of warnings) console.error(`warning: ${plain(warning)}`);
  if (histories.length === 0) {
    throw new UsageError(
      corpus === undefined
        ? `${folder} holds no run with tests: name a folder of stored results with --corpus`
        : `${folder} holds no regression run of a clean commit: \`testenv gate --corpus\` on the base branch stores one`,
    );
  }
  const format = flags.format ?? BY_EXTENSION[extname(output ?? "")] ?? "text";
  const render = {
    text: () => historyText(histories, { color: output === undefined && wantsColor(process.stdout) }),
    html: () => historyPage(histories),
    markdown: () => histories.map(historyMarkdown).join(""),
  }[format];
  if (output !== undefined) saveReport(output, render(), read?.files ?? []);
  if (json) printJson({ histories, output });
  else process.stdout.write(output === undefined ? render() : `${output}\n`);
  return EXIT.pass;
};
