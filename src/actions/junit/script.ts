import type { Action } from "../../manifest/schema/actions.js";
import { LEADS_A_COMMAND, wordSpans } from "../../manifest/shell.js";
import { isCommand } from "../kinds/command/declaration.js";

// A script has one exit code. Where it goes on after its test runner, failed cases may not be all that the code is about.

interface Command {
  start: number;
  end: number;
  text: string;
  /** It stands after a `!`. */
  isNegated: boolean;
  /** What follows it: `&&`, `||`, `|`, `;` and so on. */
  operator: string;
  /** `plumbing` checks nothing, or only passes an earlier exit code on. */
  role: "runner" | "check" | "plumbing";
}

const RUNNER =
  /[jx]unit|(?:^|[\s/])(?:pytest|vitest|jest|mocha|playwright|cypress|rspec|phpunit|gotestsum|tox|mvnw?|gradlew?)(?:\s|$)|\s(?:--)?test(?:\s|$)/i;
const PLUMBING =
  /^(?:$|[<>]|\d[<>]|(?:test|\[) .*\$|(?:[.:}]|fi|done|for|cd|pushd|popd|set|export|unset|source|eval|exec|exit|trap|wait|break|continue|read|true|false|echo|printf|cat|tail|ls|sed|cp|mv|rm|mkdir|touch|ch(?:mod|own)|kill|sleep)(?:\s|$))/;
const ASSIGNMENT = /^\w+=/;
/** `>&` and `<&` are redirections. */
const OPERATOR = /&&|\|\||(?<![<>])[&|]|[;()\n]/;
/** Here-documents, functions, `case` and the extensions of bash have parts that are no commands. */
const TOO_INVOLVED = /<<|\(\s*\)|\besac\b|\bfunction |\[\[|(?<!\$)\(\(|[=<>@!*+?]\(/;
const NOTE = "testenv: command";
const NOTE_FUNCTION = `testenv_note() { echo "${NOTE} $2 of the script exited with $1" >&2; return "$1"; }; `;

/** The action, with a script in which each command says so when it fails. Nothing else about it changes. */
export function withFailuresNoted(action: Action): Action {
  const { invoke, junit, expect } = action;
  if (!junit || expect || !isCommand(invoke)) return action;
  const commands = commandsAroundRunner(invoke.run);
  if (commands.length === 0) return action;
  const run = commands.reduceRight((script, command, index) => {
    const { start, end, text, isNegated, operator, role } = command;
    const isIgnored = operator === "||" && /^(?:true|:)$/.test(commands[index + 1]?.text ?? "");
    if (role === "plumbing" || operator === "|" || operator === "&" || isIgnored) return script;
    return `${script.slice(0, start)}{ ${text} ${isNegated ? "&&" : "||"} testenv_note $? ${index + 1}; }${script.slice(end)}`;
  }, invoke.run);
  return { ...action, invoke: { ...invoke, run: NOTE_FUNCTION + run } };
}

/** The other commands that failed, and whether the runner's failure kept any from running. */
export function besideRunner({ invoke }: Action, output: string): { failed: string[]; skipsSome: boolean } {
  const commands = isCommand(invoke) ? commandsAroundRunner(invoke.run) : [];
  const noted = new Set(
    [...output.matchAll(new RegExp(`${NOTE} (\\d+) of`, "g"))].map(([, number]) => Number(number) - 1),
  );
  // npm, pnpm and Yarn 1 echo the script of package.json that they run.
  const echoed = [...output.slice(0, 2000).matchAll(/^[>$] (.+)/gm)].map(([, line = ""]) => commandsAroundRunner(line));
  const lastRunnerOf = (all: Command[]): number => all.findLastIndex(({ role }) => role === "runner");
  return {
    failed: commands
      .filter(({ role }, index) => role === "check" && noted.has(index))
      .map(({ text, isNegated }) => (isNegated ? `! ${text}` : text)),
    skipsSome:
      [...noted].some((index) => commands[index]?.role === "runner" && failureSkipsSome(commands, index)) ||
      echoed.some((all) => failureSkipsSome(all, lastRunnerOf(all))),
  };
}

function failureSkipsSome(commands: Command[], index: number): boolean {
  const [operator, later] = [commands[index]?.operator, commands.slice(index + 1)];
  const matters = ({ role }: Command): boolean => role !== "plumbing";
  if (operator === "&&") {
    const last = later.findIndex((each) => each.operator !== "&&" && each.operator !== "|");
    return later.slice(0, last + 1).some(matters);
  }
  const exits =
    operator === "||"
      ? /^exit\b/.test(later[0]?.text ?? "")
      : commands.slice(0, index).findLast(({ text }) => /^set [-+]\w*e/.test(text))?.text[4] === "-";
  return exits && later.some(matters);
}

/** A script's simple commands. None when its runner comes last, so that the exit code is the runner's. */
function commandsAroundRunner(script: string): Command[] {
  if (!OPERATOR.test(script.trim()) || TOO_INVOLVED.test(script)) return [];
  const spans = wordSpans(script);
  const commands: Command[] = [];
  let words: typeof spans = [];
  for (const [index, span] of spans.entries()) {
    if (words.length > 0 || !LEADS_A_COMMAND.test(script.slice(...span))) words.push(span);
    const next = spans[index + 1];
    const gap = script.slice(span[1], next?.[0]).replaceAll(/#.*|\\\n/g, "");
    const operator = (OPERATOR.exec(gap.replaceAll(")", "")) ?? OPERATOR.exec(gap))?.[0];
    const start = words[0]?.[0];
    if (start === undefined || (next && operator === undefined)) continue;
    const program = words.find((word) => !ASSIGNMENT.test(script.slice(...word)))?.[0] ?? span[1];
    const call = script.slice(program, span[1]);
    // After a `)`, words can only be a redirection's.
    const isRedirection = /[<>]&?\s*$/.test(script.slice(0, start));
    const role = isRedirection || PLUMBING.test(call) ? "plumbing" : RUNNER.test(call) ? "runner" : "check";
    const isNegated = /!\s+$/.test(script.slice(0, start));
    commands.push({
      start,
      end: span[1],
      text: script.slice(start, span[1]),
      isNegated,
      operator: operator ?? ";",
      role,
    });
    words = [];
  }
  const runner = commands.findIndex(({ role }) => role === "runner");
  return runner >= 0 && runner < commands.length - 1 ? commands : [];
}
