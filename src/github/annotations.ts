import { error, notice, warning } from "@actions/core";
import { briefly } from "../report/briefly.js";
import { type Finding, shownValue } from "../report/findings.js";
import { clip } from "../report/markdown/text.js";
import { excerpt } from "../result/excerpt.js";

export interface Annotation {
  level: "error" | "warning" | "notice";
  title: string;
  message: string;
  file?: string;
  line?: number;
  column?: number;
}

// GitHub drops what a step writes beyond these.
const MAX_PER_LEVEL = 10;
const MAX_MESSAGE_LENGTH = 4000;
const MAX_TITLE_LENGTH = 255;
const ROOM = { lines: 15, characters: 1000 };
const LOG_ROOM = { lines: 10, characters: 700 };

/** Writes a step's annotations, all at once and in this order. The last place of a full level counts the rest. */
export function annotate(annotations: Annotation[]): void {
  for (const [level, write] of [
    ["error", error],
    ["warning", warning],
    ["notice", notice],
  ] as const) {
    const some = annotations.filter((annotation) => annotation.level === level);
    const rest = some.length > MAX_PER_LEVEL ? some.splice(MAX_PER_LEVEL - 1) : [];
    if (rest.length > 0) {
      const message = rest.map(({ title, message }) => `${title}: ${clip(message.split("\n")[0] ?? "", 120)}`);
      some.push({
        level,
        title: `testenv: ${rest.length} more`,
        message: `${rest.length} more:\n${message.join("\n")}`,
      });
    }
    for (const { title, message, file, line, column } of some) {
      const place = { file, startLine: line, startColumn: column };
      write(clip(message, MAX_MESSAGE_LENGTH), { title: clip(title, MAX_TITLE_LENGTH), ...place });
    }
  }
}

/** What blocks is an error. What does not is a warning or a notice, and good news is nothing. */
export function findingAnnotations(findings: Finding[]): Annotation[] {
  return findings.flatMap(
    ({ name, kind, blocking, judgement, reason, expected, actual, output, logs, denials, place }) => {
      if (!blocking && (kind === "new" || kind === "fixed")) return [];
      const lines = [
        [name, reason].filter(Boolean).join(": "),
        expected !== undefined && `expected: ${clip(shownValue(expected), 1000)}`,
        actual !== undefined && `actual: ${briefly(shownValue(actual), ROOM)}`,
        output && excerpt(output, ROOM),
        ...denials.slice(0, 5),
        judgement,
        ...logs.map(({ service, text }) => `log of ${service}:\n${excerpt(text, LOG_ROOM)}`),
      ];
      const level = blocking ? "error" : kind === "known-failure" ? "notice" : "warning";
      const title = `${kind === "pass" ? "changed" : kind}: ${name}`;
      return [{ level, title, message: lines.filter(Boolean).join("\n"), ...place }];
    },
  );
}

export function warningAnnotations(warnings: string[]): Annotation[] {
  return warnings.map((message) => ({ level: "warning", title: "testenv", message }));
}
