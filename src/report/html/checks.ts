import { counted } from "../../result/counted.js";
import type { Decision } from "../../result/decision.js";
import type { RunEvent, RunResult } from "../../result/schema.js";
import { warningsOf } from "../findings.js";
import { type Content, markup } from "../markup.js";
import { badge, folded, type KeptFiles, keptFile, section, table } from "./parts.js";

export function warningsSection(result: RunResult, decision: Decision | undefined): Content {
  const warnings = warningsOf(result, decision);
  return warnings.length > 0 && section("warnings", "Warnings", bullets(warnings));
}

/** What each check and assertion looked at, and what was changed to keep the stack apart. */
export function isolationSection(result: RunResult): Content {
  const checks = result.phases.flatMap(({ phase, isolationChecks, assertions }) =>
    [...isolationChecks, ...assertions.map(({ type, ...rest }) => ({ ...rest, check: type }))].map((it) => ({
      ...it,
      phase,
    })),
  );
  const applied = checks.filter(({ status }) => status !== "skip");
  const skipped = checks.filter(({ status }) => status === "skip");
  const list = (heading: string, some: typeof checks): Content =>
    table(
      ["Outcome", "Check", heading, "Phase"],
      some.map(({ check, status, detail, phase }) => [badge(status), markup`<code>${check}</code>`, detail, phase]),
    );
  // Every attempt and shard makes the same changes, under another slot.
  const firstEnd = result.events.findIndex(({ type }) => type === "run.end");
  const changes = messages(firstEnd < 0 ? result.events : result.events.slice(0, firstEnd), "change");
  if (checks.length + changes.length === 0) return undefined;
  return section("isolation", "Isolation proofs and assertions", [
    applied.length > 0 && list("What it looked at", applied),
    skipped.length > 0 && folded(`${counted(skipped.length, "check")} did not apply`, list("Why", skipped)),
    changes.length > 0 && folded(`${counted(changes.length, "change")} to isolate the stack`, bullets(changes)),
  ]);
}

export function egressSection({ events }: RunResult): Content {
  const rows = (type: string, kind: string, word: string): Content[][] =>
    events.filter((event) => event.type === type).map((event) => [badge(kind, word), event.message, during(event)]);
  const all = [...rows("egress.deny", "fail", "denied"), ...rows("egress.allow", "pass", "allowed")];
  return all.length > 0 && section("egress", "Egress", table(["Outcome", "Destination", "During"], all));
}

/** Service logs, and the files of teardown and of the actions that have cases. */
export function logsSection(result: RunResult, files: KeptFiles): Content {
  const ofSuites = result.actions.flatMap(({ tests, evidenceRef, artifacts = [] }) =>
    tests?.length ? [evidenceRef ?? [], artifacts].flat() : [],
  );
  const ofTeardown = result.phases.flatMap(({ artifacts = [] }) => artifacts);
  const paths = [...[...files.keys()].filter((path) => path.split("/").includes("logs")), ...ofSuites, ...ofTeardown];
  return (
    paths.length > 0 &&
    section(
      "logs",
      "Logs",
      [...new Set(paths)].map((path) => keptFile(path, files)),
    )
  );
}

function during({ action, phase }: RunEvent): string {
  return action ?? phase ?? "";
}

function messages(events: RunEvent[], type: string): string[] {
  return [...new Set(events.filter((event) => event.type === type).map(({ message }) => message))];
}

function bullets(items: string[]): Content {
  return markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}
