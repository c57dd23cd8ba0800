import { stripVTControlCharacters } from "node:util";
import { Failure, messageOf } from "../errors.js";
import { excerpt } from "../result/excerpt.js";
import type { ActionResult, Status } from "../result/schema.js";
import type { ActiveCall } from "./call.js";
import { NoAnswer, NoLiveStack, UnknownTool } from "./errors.js";
import type { Unmet } from "./expect/unmet.js";
import { ENDING_KEYS } from "./kinds/declarations.js";
import { textOfPage } from "./output/page.js";
import type { Reply } from "./reply.js";

/** The result of one call. Its texts may hold secrets, but never a truncated one, which redaction would miss. */
export interface Outcome {
  status: Status;
  reason?: string;
  expected?: string;
  actual?: string;
  reply?: Reply;
  service?: string;
  /** The keys of what did not hold, or the kind of error. */
  unmet: string[];
  /** Making the same call again cannot help. */
  final?: boolean;
}

/** The part of an action's result that depends on how it went. */
export type Verdict = Omit<ActionResult, "name" | "durationMs">;

const MOST_SHOWN = 10;
const EXCERPT = { lines: 30, characters: 2000 };
/** An error page says what happened in its title and headings. */
const PAGE_LINES = 6;

export function judged(reply: Reply, unmet: Unmet[], { service }: ActiveCall): Outcome {
  const [first] = unmet;
  if (!first) return { status: "pass", reply, service, unmet: [] };
  // When the call itself failed, mismatches in its body are not worth showing.
  const shown = unmet.slice(0, ENDING_KEYS.includes(first.key) ? 1 : MOST_SHOWN);
  const more = shown.length === MOST_SHOWN && unmet.length > MOST_SHOWN ? [`${unmet.length - MOST_SHOWN} more`] : [];
  return {
    status: unmet.every(({ unseen }) => unseen) ? "error" : "fail",
    reason: [...shown.map(({ expected, actual }) => `expected ${expected}, got ${actual}`), ...more].join("; "),
    expected: shown.map(({ expected }) => expected).join("\n"),
    actual: shown.map(({ actual }) => actual).join("\n"),
    unmet: unmet.map(({ key }) => key),
    reply,
    service,
  };
}

export function outcomeOfError(error: unknown, { service }: ActiveCall): Outcome {
  const reason = messageOf(error);
  if (error instanceof NoLiveStack) return { status: "skip", reason, unmet: [], final: true };
  if (error instanceof NoAnswer) {
    // A service of the stack that refuses is down: `fail`. Any other unreachable address proves nothing: `error`.
    const status = error.kind === "unreachable" && service === undefined ? "error" : "fail";
    return { status, reason, expected: "an answer", actual: reason, service, unmet: [error.kind] };
  }
  if (error instanceof UnknownTool) return { status: "fail", reason, service, unmet: ["tool"] };
  if (!(error instanceof Failure)) return { status: "error", reason, service, unmet: ["exception"], final: true };
  const { help, service: blamed = service } = error.blame;
  return {
    status: "fail",
    reason: help ? `${reason}; ${help}` : reason,
    service: blamed,
    unmet: ["refused"],
    final: true,
  };
}

/** The start of a body, or what tells why a command failed. Redacted. */
export function excerptOf(reply: Reply): string {
  const texts = reply.outputs.map((output) => stripVTControlCharacters(output.kept().toString()).trimEnd());
  const isRefusal = Number(reply.fields().status) >= 400;
  return texts
    .filter((text) => text !== "")
    .map((text) => (reply.exit ? excerpt(text, EXCERPT) : startOf(text, isRefusal ? textOfPage(text) : undefined)))
    .join("\n");
}

function startOf(body: string, ofPage: string | undefined): string {
  const text = ofPage ?? body;
  const start = text
    .slice(0, EXCERPT.characters)
    .split("\n", ofPage ? PAGE_LINES : EXCERPT.lines)
    .join("\n");
  return start.length < text.length ? `${start}...` : text;
}
