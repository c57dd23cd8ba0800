import { type Test, testsOf } from "../../gate/decision/tests.js";
import type { Decision } from "../../result/decision.js";
import { tellsOfFault } from "../../result/excerpt.js";
import type { RunResult } from "../../result/schema.js";
import { type Finding, phaseFindings, testFindings, untoldProblems } from "../findings.js";
import { type Content, type Markup, markup } from "../markup.js";
import { badge, expectedAndActual, folded, historyStrip, type KeptFiles, preformatted, section } from "./parts.js";
import { evidenceOf } from "./tests.js";

const MAX_CARDS = 100;

/** What blocks, in full. */
export function brokenSection(result: RunResult, decision: Decision | undefined, files: KeptFiles): Content {
  const phases = phaseFindings(result);
  const findings = [...phases, ...testFindings(result, decision).filter(({ blocking }) => blocking)];
  const untold = untoldProblems(decision?.problems ?? [], phases);
  if (findings.length + untold.length === 0) return undefined;
  const tests = testsOf(result);
  const rest = findings.length - MAX_CARDS;
  return section("broken", "What went wrong", [
    untold.map((problem) => markup`<article><h3>${badge("error")} ${problem}</h3></article>`),
    findings.slice(0, MAX_CARDS).map((finding) => card(finding, tests.get(finding.name), files)),
    rest > 0 && markup`<p class="quiet">And ${rest} more, under Tests.</p>`,
  ]);
}

function card(finding: Finding, test: Test | undefined, files: KeptFiles): Markup {
  const { name, kind, place, judgement, reason, output, logs, denials, outcomes } = finding;
  const where =
    place && markup`<code class="place">${place.file}${place.line !== undefined && `:${place.line}`}</code>`;
  return markup`<article>
<h3>${badge(kind)} <span class="name">${name}</span> ${where}</h3>
${judgement && markup`<p class="quiet">${judgement} ${historyStrip(outcomes)}</p>`}
${reason && markup`<p class="reason">${reason}</p>`}
${expectedAndActual(finding)}
${output && preformatted(output)}
${denials.length > 0 && markup`<h4>Denied by the egress proxy</h4><ul>${denials.map((denial) => markup`<li>${denial}</li>`)}</ul>`}
${logs.map(({ service, text }) => folded(`From the log of ${service}`, preformatted(text), tellsOfFault(text)))}
${test && evidenceOf(test, files)}
</article>`;
}
