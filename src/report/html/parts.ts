import { shownValue } from "../findings.js";
import { type Content, type Markup, markup } from "../markup.js";
import { STYLE } from "./style.js";

/** A file that a run kept: as text, as a picture's `data:` URL, or only by name. */
export type KeptFile = { text: string; cut: boolean } | { picture: string } | { omitted: true };
export type KeptFiles = ReadonlyMap<string, KeptFile>;

const OUTCOMES: Record<string, string> = { p: "pass", f: "fail", k: "flaky", s: "skip" };

/** One self-contained page. It has no script, and its policy lets it load nothing. */
export function page(title: string, body: Content): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
${body}
</body>
</html>
`.source;
}

export function section(id: string, title: string, body: Content): Markup {
  return markup`<section id="${id}"><h2>${title}</h2>${body}</section>`;
}

export function badge(kind: string, text: string = kind): Markup {
  return markup`<span class="badge ${kind}">${text}</span>`;
}

export function table(headings: string[], rows: Content[][]): Markup {
  const row = (cells: Content[]): Markup => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
  const head = headings.map((heading) => markup`<th>${heading}</th>`);
  return markup`<table><thead><tr>${head}</tr></thead><tbody>${rows.map(row)}</tbody></table>`;
}

export function folded(title: Content, body: Content, isOpen = false): Markup {
  return markup`<details${isOpen && " open"}><summary>${title}</summary>${body}</details>`;
}

/** The parser drops a newline that follows the tag, so the text's own survives. */
export function preformatted(text: string): Markup {
  return markup`<pre>\n${text}</pre>`;
}

export function expectedAndActual({ expected, actual }: { expected?: unknown; actual?: unknown }): Content {
  const side = (title: string, value: unknown): Content =>
    value !== undefined &&
    markup`<div class="${title.toLowerCase()}"><h4>${title}</h4>${preformatted(shownValue(value))}</div>`;
  if (expected === undefined && actual === undefined) return undefined;
  return markup`<div class="sides">${side("Expected", expected)}${side("Actual", actual)}</div>`;
}

/** A kept file, folded under its path. */
export function keptFile(path: string, files: KeptFiles): Markup {
  const file = files.get(path);
  const name = markup`<code>${path}</code>`;
  if (!file || "omitted" in file) return markup`<p class="quiet">${name} is in the run's folder</p>`;
  if ("picture" in file) return folded(name, markup`<img src="${file.picture}" alt="${path}">`);
  const note = file.cut && markup`<p class="quiet">Only the end is shown. The run's folder has the whole file.</p>`;
  return folded(name, [note, preformatted(file.text || "(empty)")]);
}

/** A test's outcomes on the base branch, oldest first. Equal neighbours share an element, or 10,000 tests would need a million. */
export function historyStrip(outcomes: string | undefined, widest = 150): Content {
  if (!outcomes) return undefined;
  const stretches = [...outcomes.matchAll(/(.)\1*/g)].map(([stretch, letter = ""]) => {
    return markup`<i class="${OUTCOMES[letter]}" style="flex:${stretch.length}"></i>`;
  });
  const count = (letter: string): number => outcomes.split(letter).length - 1;
  const label = `last ${outcomes.length} base runs: ${count("p")} passed, ${count("k")} flaky, ${count("f")} failed`;
  const width = Math.min(widest, outcomes.length * 8);
  return markup`<span class="history" role="img" aria-label="${label}" title="${label}" style="width:${width}px">${stretches}</span>`;
}
