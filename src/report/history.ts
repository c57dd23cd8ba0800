import type { HistorySummary } from "../gate/decision/history-summary.js";
import { shortCommit } from "../gate/decision/lineage.js";
import { counted } from "../result/counted.js";
import { badge, folded, historyStrip, page, section, table } from "./html/parts.js";
import { OUTCOME_LEGEND, outcomeMarks } from "./markdown/tables.js";
import { andMore, code, table as markdownTable } from "./markdown/text.js";
import { type Content, markup } from "./markup.js";
import { duration, palette, plain } from "./style.js";

/** One of a history's three lists, worded once for every format. */
interface List {
  id: string;
  title: string;
  /** What its second column says. */
  heading: string;
  rows: { name: string; outcomes: string; commit?: string; figure: string }[];
}

const SHOWN = { terminal: 10, summary: 10, page: 15, folded: 1000 };
const RECENT_RUNS = 20;
const MARKS: Record<string, [mark: string, tone: "green" | "yellow" | "red" | "dim"]> = {
  p: [".", "green"],
  k: ["~", "yellow"],
  f: ["F", "red"],
  s: ["-", "dim"],
};

export function historyText(histories: HistorySummary[], { color }: { color: boolean }): string {
  const paint = palette(color);
  const strip = (outcomes: string): string =>
    [...outcomes.slice(-RECENT_RUNS).padStart(RECENT_RUNS)]
      .map((letter) => (MARKS[letter] ? paint[MARKS[letter][1]](MARKS[letter][0]) : " "))
      .join("");
  const oneLine = (text: string): string => plain(text).replace(/\s+/g, " ");
  const blocks = histories.flatMap((history) => [
    `${paint.bold(oneLine(subjectOf(history)))}: ${oneLine(factsOf(history))}\n${countsOf(history).join(", ")}`,
    ...listsOf(history).map(({ id, title, rows }) => {
      const shown = rows.slice(0, SHOWN.terminal);
      const figures = shown.map(({ commit, figure }) => oneLine(commit ? `since ${commit} ${figure}` : figure));
      const width = Math.max(...figures.map(({ length }) => length));
      const lines = shown.map(
        ({ name, outcomes }, at) => `  ${strip(outcomes)}  ${figures[at]?.padEnd(width)}  ${oneLine(name)}`,
      );
      const rest =
        rows.length > shown.length && id !== "slowest" ? [paint.dim(`  … and ${rows.length - shown.length} more`)] : [];
      return [paint.bold(title), ...lines, ...rest].join("\n");
    }),
  ]);
  return `${[...blocks, paint.dim("Recent runs, oldest first: . passed  ~ flaky  F failed  - skipped")].join("\n\n")}\n`;
}

export function historyMarkdown(history: HistorySummary): string {
  const lists = listsOf(history).flatMap(({ id, title, heading, rows }) => {
    const cells = rows.slice(0, SHOWN.summary).map(({ name, outcomes, commit, figure }) => {
      // A word joiner keeps the marks on one line beside a long name.
      const marks = id === "slowest" ? [] : [[...outcomeMarks(outcomes)].join("\u2060")];
      return [code(name), commit ? `${code(commit, 40)} ${figure}` : figure, ...marks];
    });
    const rest = id === "slowest" ? [] : andMore(rows, SHOWN.summary);
    return [
      `### ${title}`,
      markdownTable(["Test", heading, ...(id === "slowest" ? [] : ["Recent runs"])], cells),
      ...rest,
    ];
  });
  const counts = `${countsOf(history).join(" · ")} · the last ${counted(history.runs, "run")}`;
  return `\n${["## History of this branch", counts, ...lists, OUTCOME_LEGEND].join("\n\n")}\n`;
}

export function historyPage(histories: HistorySummary[]): string {
  const parts = histories.map((history, index) => {
    const { failing, flakiest } = history;
    const [broken, unsteady, all] = countsOf(history);
    const sections = listsOf(history).map(({ id, title, heading, rows }) => {
      const rest = rows.slice(SHOWN.page, SHOWN.folded);
      return section(index === 0 ? id : `${id}-${index}`, title, [
        pageTable(heading, rows.slice(0, SHOWN.page)),
        rest.length > 0 && folded(`${rest.length} more`, pageTable(heading, rest)),
      ]);
    });
    return markup`<header class="${failing.length > 0 ? "fail" : flakiest.length > 0 ? "flaky" : "pass"}">
<p class="repo">${subjectOf(history)}</p>
<h1>Test history</h1>
<p class="tally">${[badge(failing.length > 0 ? "fail" : "pass", broken), badge(flakiest.length > 0 ? "flaky" : "pass", unsteady), badge("skip", all)]}</p>
<p class="quiet">${factsOf(history)}. Runs go from the oldest on the left to the newest on the right.</p>
</header>
<main class="lists">${sections}</main>`;
  });
  return page(`${histories[0]?.repo}: test history`, parts);
}

function pageTable(heading: string, rows: List["rows"]): Content {
  const cells = rows.map(({ name, outcomes, commit, figure }) => {
    return [name, [commit && markup`<code>${commit}</code> `, figure], historyStrip(outcomes, 300)];
  });
  return table(["Test", heading, "Runs"], cells);
}

function listsOf({ failing, flakiest, slowest }: HistorySummary): List[] {
  const lists: List[] = [
    {
      id: "failing",
      title: "Failing",
      heading: "Since",
      rows: failing.map(({ name, outcomes, since, runs }) => ({
        name,
        outcomes,
        commit: since?.commit ? shortCommit(since.commit) : undefined,
        figure: since ? `on ${dayOf(since.endedAt)}, ${counted(runs, "run")}` : `the last ${counted(runs, "run")}`,
      })),
    },
    {
      id: "flakiest",
      title: "Flakiest",
      heading: "Flaky in",
      rows: flakiest.map(({ name, outcomes, flakyRuns, runs }) => {
        return { name, outcomes, figure: `${flakyRuns} of ${counted(runs, "run")}` };
      }),
    },
    {
      id: "slowest",
      title: "Slowest",
      heading: "Usually takes",
      rows: slowest.map(({ name, outcomes, typicalMs, share }) => {
        return { name, outcomes, figure: `${duration(typicalMs)}, ${(share * 100).toFixed(1)}% of all` };
      }),
    },
  ];
  return lists.filter(({ rows }) => rows.length > 0);
}

function subjectOf({ repo, manifest, profile, params }: HistorySummary): string {
  const parts = [
    repo,
    manifest !== ".testenv/manifest.yaml" && manifest,
    profile !== "default" && `profile ${profile}`,
  ];
  return [...parts, ...Object.entries(params).map((entry) => entry.join("="))].filter(Boolean).join(" · ");
}

function factsOf({ runs, newest: { commit, endedAt } }: HistorySummary): string {
  return `${counted(runs, "run")}, the last ${commit ? `at ${shortCommit(commit)} ` : ""}on ${dayOf(endedAt)}`;
}

function countsOf({ failing, flakiest, tests }: HistorySummary): string[] {
  return [`${failing.length} failing`, `${flakiest.length} flaky`, `${counted(tests, "test")} in all`];
}

/** A stored result may hold any text there. */
function dayOf(time: string): string {
  return /^\d{4}-\d\d-\d\d/.exec(time)?.[0] ?? "an unknown day";
}
