import { type ComposeService, literal } from "../isolation/model.js";
import { placeholdersIn } from "../manifest/placeholder.js";
import { shellWord } from "../manifest/quoting.js";

/** An image that has one of these has a shell too. Any other program may be all that its image holds. */
const WITH_A_SHELL =
  /(^|\/)(curl|wget|nc|test|cat|true|(ba)?sh|pg_isready|[\w-]+-cli|mysqladmin|mongosh|rabbitmq[\w-]+|[\w-]+\.sh)$/;
const VARIABLE = /\$\$|\$\{(\w+)(?::?[-?][^{}]*)?\}|\$(\w+)/g;
const LOCAL_URL = /^(?:http:\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::(\d+))?(\/[\w/.-]*)$/;
const PLAIN_OPTION =
  /^(-[fsSqvL]+|-q?O-?|-o|-|\/dev\/null|--(fail|silent|show-error|quiet|spider|no-verbose|tries=\d+))$/;

/** A service's health check as a `run` command, when it can be written down without the value of any variable. */
export function healthCommand(service: ComposeService, written: ComposeService | undefined): string | undefined {
  const test: string | string[] | undefined = written?.healthcheck?.test;
  const [form, ...words] = typeof test === "string" ? ["CMD-SHELL", test] : (test ?? []);
  const resolved = service.healthcheck?.test?.slice(1) ?? [];
  if (service.healthcheck?.disable || words.length === 0 || words.length !== resolved.length) return undefined;
  const pieces = words.map((word, index) => {
    const meant = literal(resolved[index] ?? "");
    if (literal(word) === meant) return form === "CMD" ? shellWord(meant) : meant;
    const script = fromOwnEnvironment(word, meant, service);
    if (script === undefined || /['"\\`]|\$\$/.test(word)) return undefined;
    return form === "CMD" ? `"${script}"` : script;
  });
  if (pieces.includes(undefined) || (form === "CMD" && !WITH_A_SHELL.test(words[0] ?? ""))) return undefined;
  const command = pieces.join(" ").trim();
  return placeholdersIn(command).length > 0 ? undefined : command;
}

/** The address that a plain curl or wget health check asks, when it is one that is made to answer 2xx. */
export function healthRequest(command: string): { port: number; path: string } | undefined {
  const [program, ...words] = command.replace(/ *\|\| *exit 1$/, "").split(/ +/);
  const [url, ...others] = words.filter((word) => !PLAIN_OPTION.test(word));
  const [, port = "80", path = ""] = LOCAL_URL.exec(url ?? "") ?? [];
  const strict = program === "wget" || (program === "curl" && words.some((word) => /^(-\w*f\w*|--fail)$/.test(word)));
  return strict && others.length === 0 && /health|ready|live|ping|status/.test(path)
    ? { port: Number(port), path }
    : undefined;
}

/** Compose fills `${USER}` on the host. The container's shell does as well, if it has that variable with that value. */
function fromOwnEnvironment(word: string, meant: string, { environment = {} }: ComposeService): string | undefined {
  const fill = (value: (name: string) => string): string =>
    word.replace(VARIABLE, (match, braced?: string, bare?: string) =>
      match === "$$" ? "$" : value(braced ?? bare ?? ""),
    );
  return fill((name) => literal(environment[name] ?? "")) === meant ? fill((name) => `\${${name}}`) : undefined;
}
