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

const TOKEN =
  /[ \t]+|\\\n|#[^\n]*|(\d*(?:>>|>&|[<>])[ \t]*)?((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\$\{[^}]*\}|[^\s;&|()<>'"\\])+)|(&&|\|\||[;|\n])/sy;
const ASSIGNMENT = /^([A-Za-z_]\w*)=/;
/** After one of these, only running the script can tell what a later command means. */
const OPAQUE = /^(if|for|while|until|case|\{|function|\.|source|eval|unset|pushd|alias|read)$/;

/** The plain Compose commands of a sh script, up to its first construct that is more than a list of commands. */
export function plainCommands(script: string): PlainCommand[] {
  const found: PlainCommand[] = [];
  const prelude: string[] = [];
  const exported: string[] = [];
  let afterOthers = false;
  for (const all of simpleCommands(script)) {
    const start = all.findIndex((word) => !ASSIGNMENT.test(word) && !/^(env|exec|command|time)$/.test(word));
    const assignments = (start < 0 ? all : all.slice(0, start)).filter((word) => ASSIGNMENT.test(word));
    const words = start < 0 ? [] : all.slice(start);
    const [program = ""] = words;
    if (OPAQUE.test(program) || (program === "set" && /^-\w*a/.test(words[1] ?? ""))) break;
    const isCompose =
      /(^|\/)docker-compose$/.test(program) || (/(^|\/)docker$/.test(program) && words[1] === "compose");
    const matters = isCompose || ["", "cd", "export"].includes(program);
    if (matters && all.some((word) => /\$\(|`/.test(word.replace(/'[^']*'/g, "")))) break;
    if (isCompose) {
      found.push({
        prelude: [...prelude, ...assignments],
        exported: [...exported, ...namesOf(assignments)],
        words,
        afterOthers,
      });
    } else if (matters) {
      prelude.push(program === "" ? assignments.join(" ") : words.join(" "));
      if (program === "export") exported.push(...namesOf(words.slice(1)));
    } else if (program !== "set") afterOthers = true;
  }
  return found;
}

function namesOf(words: string[]): string[] {
  return words.flatMap((word) => /^[A-Za-z_]\w*/.exec(word) ?? []);
}

/** The words of each command, less redirections. It stops short of a subshell, a here-document or a background job. */
function simpleCommands(script: string): string[][] {
  const commands: string[][] = [];
  let words: string[] = [];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < script.length; ) {
    const token = TOKEN.exec(script);
    if (token === null) return commands;
    const [, redirection, word, separator] = token;
    if (word !== undefined && redirection === undefined) words.push(word);
    if (separator === undefined || words.length === 0) continue;
    commands.push(words);
    words = [];
  }
  return words.length > 0 ? [...commands, words] : commands;
}
