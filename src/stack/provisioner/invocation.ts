/** A Compose command line, taken apart. */
export interface Invocation {
  /** The flags before the verb, which choose files and profiles. */
  flags: string[];
  project?: string;
  verb: string;
  /** The verb's own flags, without their values, each short one on its own. */
  options: string[];
  /** The values of `--pull` and `--rmi`. */
  pull?: string;
  rmi?: string;
  /** Empty for all. */
  services: string[];
}

const GLOBAL_WITH_VALUE = /^(-[fp]|--(file|project-name|profile|env-file|project-directory|ansi|progress|parallel))$/;
const WITH_VALUE =
  /^(-[temlpuw]|--(timeout|wait-timeout|scale|pull|attach|no-attach|exit-code-from|build-arg|builder|memory|ssh|progress|provenance|sbom|policy|rmi|env|env-from-file|label|name|publish|user|volume|workdir|entrypoint|cap-add|cap-drop|index|signal))$/;
const SWITCHES = ["build --pull", "up -w"];

/** `args` are the words after `docker compose`. */
export function parseInvocation(args: string[]): Invocation {
  const invocation: Invocation = { flags: [], verb: "", options: [], services: [] };
  let at = 0;
  while (args[at]?.startsWith("-")) {
    const flag = args.slice(at, at + (GLOBAL_WITH_VALUE.test(args[at] ?? "") ? 2 : 1));
    const project = /^(?:-p|--project-name)=?(.+)/.exec(flag.join("="))?.[1];
    if (project === undefined) invocation.flags.push(...flag);
    else invocation.project = project;
    at += flag.length;
  }
  invocation.verb = args[at] ?? "";
  const { verb, options, services } = invocation;
  const takesValue = (option: string): boolean =>
    SWITCHES.includes(`${verb} ${option}`) ? false : WITH_VALUE.test(option) || (verb === "run" && option === "-v");
  for (at++; at < args.length; at++) {
    const word = args[at] ?? "";
    if (!word.startsWith("-")) {
      services.push(word);
      // The rest is the container's own command.
      if (verb === "run" || verb === "exec") break;
      continue;
    }
    const [option = "", attached] = word.split("=");
    options.push(...(option.startsWith("--") ? [option] : [...option.slice(1)].map((letter) => `-${letter}`)));
    const value = attached ?? (takesValue(option) ? args[++at] : undefined);
    if (option === "--pull") invocation.pull = value;
    if (option === "--rmi") invocation.rmi = value;
  }
  return invocation;
}
