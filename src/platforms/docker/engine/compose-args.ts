/** A Compose command line, taken apart. */
export interface Invocation {
  /** The flags before the verb, less `-p`. Each is one word, as `--file=compose.yaml`. */
  flags: string[];
  project?: string;
  verb: string;
  /** The verb's own flags, each short one on its own. A value follows its flag after `=`. */
  options: string[];
  /** The verb's other words, up to a container's own command. Empty for all services. */
  services: string[];
  /** The verb and all that follows it, as given. */
  rest: string[];
}

const DOCKER_WITH_VALUE = /^(-[cHl]|--(config|context|host|log-level|tlscacert|tlscert|tlskey))$/;
const GLOBAL_WITH_VALUE = /^(-[fp]|--(file|project-name|profile|env-file|project-directory|ansi|progress|parallel))$/;
const LONG_NAMES: Record<string, string> = { "-f": "--file", "-p": "--project-name" };
const WITH_VALUE =
  /^(-[temlopuw]|--(timeout|wait-timeout|scale|pull|attach|no-attach|exit-code-from|build-arg|builder|memory|ssh|progress|provenance|sbom|policy|rmi|env|env-from-file|label|name|publish|user|volume|workdir|entrypoint|cap-add|cap-drop|index|signal|protocol|format|output|hash))$/;
const SWITCHES = ["build --pull", "up -w", "run -t", "exec -t"];

/** Where `compose` stands among the words after `docker`; undefined when they are another command. */
export function composeIndex(args: string[]): number | undefined {
  let at = 0;
  while (args[at]?.startsWith("-")) at += DOCKER_WITH_VALUE.test(args[at] ?? "") ? 2 : 1;
  return args[at] === "compose" ? at : undefined;
}

/** `args` are the words after `docker compose`. */
export function parseInvocation(args: string[]): Invocation {
  const words = [...args];
  const global: string[] = [];
  while (words[0]?.startsWith("-")) global.push(...takeFlags(words, (flag) => GLOBAL_WITH_VALUE.test(flag)));
  const flags = global.map((flag) => flag.replace(/^-[fp](?==)/, (short) => LONG_NAMES[short] ?? short));

  const rest = [...words];
  const verb = words.shift() ?? "";
  const takesValue = (flag: string): boolean =>
    !SWITCHES.includes(`${verb} ${flag}`) && (WITH_VALUE.test(flag) || (verb === "run" && flag === "-v"));
  const options: string[] = [];
  const services: string[] = [];
  const hasCommand = verb === "run" || verb === "exec";
  while (words.length > 0 && !(hasCommand && services.length > 0)) {
    if (words[0]?.startsWith("-")) options.push(...takeFlags(words, takesValue));
    else services.push(...words.splice(0, 1));
  }
  const project = valuesOf(flags, "--project-name").at(-1);
  return { flags: flags.filter((flag) => !flag.startsWith("--project-name=")), project, verb, options, services, rest };
}

/** The values that one flag was given, of an invocation's `flags` or `options`. */
export function valuesOf(flags: string[], name: string): string[] {
  return flags.flatMap((flag) => (flag.startsWith(`${name}=`) ? [flag.slice(name.length + 1)] : []));
}

/** Removes the first word, and its value if that is the next. `-vt 0` and `-vt0` both give `-v` and `-t=0`. */
function takeFlags(words: string[], takesValue: (flag: string) => boolean): string[] {
  const word = words.shift() ?? "";
  if (word.startsWith("--")) return [takesValue(word) ? `${word}=${words.shift() ?? ""}` : word];
  const letters = [...word.slice(1)].map((letter) => `-${letter}`);
  const valued = letters.findIndex(takesValue);
  if (valued < 0) return letters;
  const value = word.slice(valued + 2).replace(/^=/, "") || (words.shift() ?? "");
  return [...letters.slice(0, valued), `${letters[valued]}=${value}`];
}
