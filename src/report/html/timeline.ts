import { counted } from "../../result/counted.js";
import type { RunResult } from "../../result/schema.js";
import { type Content, type Markup, markup } from "../markup.js";
import { type Pass, passesOf, type Span } from "../spans.js";
import { duration } from "../style.js";
import { folded, section } from "./parts.js";

const MAX_ACTIONS = 25;

export function timelineSection(result: RunResult): Content {
  const passes = passesOf(result);
  const totalMs = passes.flatMap(({ spans }) => spans).reduce((latest, { endMs }) => Math.max(latest, endMs), 0);
  if (totalMs === 0) return undefined;
  const ticks = [0, 1, 2, 3, 4].map(
    (quarter) => markup`<span>${quarter ? duration((totalMs * quarter) / 4) : "0"}</span>`,
  );
  return section("timeline", "Where the time went", [
    markup`<div class="span axis"><span></span><span class="ticks">${ticks}</span></div>`,
    passes.map((pass, index) => (index === 0 ? rows(pass, totalMs) : laterPass(pass, totalMs))),
  ]);
}

/** A retry or another shard is one bar, which opens. */
function laterPass(pass: Pass, totalMs: number): Content {
  const { spans, title = "" } = pass;
  const [first] = spans;
  if (!first || first.kind === "base") return rows(pass, totalMs);
  const endMs = spans.reduce((latest, span) => Math.max(latest, span.endMs), 0);
  const outcome = spans.find((span) => span.kind === "phase" && span.outcome !== "pass")?.outcome ?? "pass";
  const whole: Span = { kind: "phase", label: title.split(",", 1)[0] ?? "", startMs: first.startMs, endMs, outcome };
  return folded(bar(whole, totalMs), rows(pass, totalMs));
}

function rows({ spans }: Pass, totalMs: number): Content {
  const weight = (span: Span): number => span.endMs - span.startMs + (span.outcome === "pass" ? 0 : totalMs);
  const actions = spans.filter(({ kind }) => kind === "action").sort((one, other) => weight(other) - weight(one));
  const hidden = new Set(actions.slice(MAX_ACTIONS));
  return [
    spans.filter((span) => !hidden.has(span)).map((span) => bar(span, totalMs)),
    hidden.size > 0 &&
      markup`<p class="quiet">Failed and slow actions are drawn, and ${counted(hidden.size, "other")} left out.</p>`,
  ];
}

function bar({ kind, label, startMs, endMs, outcome }: Span, totalMs: number): Markup {
  const percent = (ms: number): string => `${Math.max(0, (100 * ms) / totalMs).toFixed(2)}%`;
  const place = `left:${percent(startMs)};width:${percent(endMs - startMs)}`;
  return markup`<span class="span of-${kind}"><span class="label" title="${label}">${label}</span><span class="track"><i class="${outcome}" style="${place}"></i></span><span class="time">${duration(endMs - startMs)}</span></span>\n`;
}
