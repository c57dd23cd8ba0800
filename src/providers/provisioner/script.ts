import { basename } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";

/** A `docker compose` command whose words can be known without running anything else. */
export interface PlainCommand {
  /** The `cd`s and assignments that come before it, as sh. */
  prelude: string[];
  /** The variables that those hand to it. */
  exported: string[];
  /** As written, from `docker` on. */
  words: string[];
  /** Some other program runs first, and may yet write the files that it reads. */
  afterOthers: boolean;
}

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const WRAPPER = /^(env|exec|command)$/;
/** After one of these, only running the script can tell what a later command means. */
const OPAQUE = /^(\.|source|eval|unset|pushd|alias|read)$/;
const LISTS = ["Script", "Statement", "AndOr", "Pipeline", "Time", "Negation"];

/** The plain Compose commands of a sh script, up to its first construct that is more than a list of commands. */
export function plainCommands(script: string): PlainCommand[] {
  const found: PlainCommand[] = [];
  const prelude: string[] = [];
  const exported: string[] = [];
  let afterOthers = false;
  for (const node of descendants(parse(script))) {
    if (!LISTS.includes(node.type) && node.type !== "Command") break;
    if (node.type !== "Command") continue;
    const { assignments, words } = wordsOf(node);
    const [program = "", first = ""] = words;
    if (OPAQUE.test(program) || (program === "set" && /^-\w*a/.test(first))) break;
    const isCompose = basename(program) === "docker-compose" || (basename(program) === "docker" && first === "compose");
    const matters = isCompose || ["", "cd", "export"].includes(program);
    if (matters && runsOthers(node)) break;
    if (isCompose) {
      found.push({
        prelude: [...prelude, ...assignments],
        exported: [...exported, ...namesOf(assignments)],
        words,
        afterOthers,
      });
    } else if (matters) {
      prelude.push((program === "" ? assignments : words).join(" ") || ":");
      if (program === "export") exported.push(...namesOf(words.slice(1)));
    } else if (program !== "set") afterOthers = true;
  }
  return found;
}

/** Whether any command of a sh script names Docker's CLI, as its program or, like `sudo docker`, after it. */
export function namesDocker(script: string): boolean {
  const commands = descendants(parse(script)).filter((node) => node.type === "Command");
  return commands.some((command) => wordsOf(command).words.some((word) => /^docker(-compose)?$/.test(basename(word))));
}

/** In the script's order, each before its own. A command's words are not entered. */
function descendants(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  if (node.type !== "Command") forEachChild(node, (child) => descendants(child, found));
  return found;
}

function wordsOf({ prefix, name, args }: Command): { assignments: string[]; words: string[] } {
  const all = [...prefix.filter((it) => it.type === "Assignment"), ...(name ? [name] : []), ...args].map(
    ({ text }) => text,
  );
  const start = all.findIndex((word) => !ASSIGNMENT.test(word) && !WRAPPER.test(word));
  const words = start < 0 ? [] : all.splice(start);
  return { assignments: all.filter((word) => ASSIGNMENT.test(word)), words };
}

function runsOthers(node: SyntaxNode): boolean {
  let found = node.type === "CommandExpansion" || node.type === "ProcessSubstitution";
  forEachChild(node, (child) => {
    found ||= runsOthers(child);
  });
  return found;
}

function namesOf(words: string[]): string[] {
  return words.flatMap((word) => /^[A-Za-z_]\w*/.exec(word) ?? []);
}
