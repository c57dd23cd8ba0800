import { connect, type Socket } from "node:net";
import { json, text } from "node:stream/consumers";
import { shellWord } from "../../../manifest/quoting.js";

/** A `docker` command that a script started. */
export interface Call {
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** What the shim does before it becomes the real `docker`. An empty answer changes nothing. */
export interface Answer {
  args?: string[];
  env?: Record<string, string>;
  /** A file to remove when Compose has ended. */
  model?: string;
  /** Ends the command here, with this output. */
  exit?: { code: number; text: string };
}

export function composeShim(docker: string): string {
  return `#!/bin/sh\nexec ${shellWord(docker)} compose "$@"\n`;
}

/**
 * It ends in `exec`, so that stdin, the terminal, signals and the exit code are the real program's own.
 * `compose` is Compose's own program, for a machine that has no `docker`.
 */
export function dockerShim(folder: string, client: string[], compose?: string[]): string {
  return `#!/bin/sh
shims=${shellWord(folder)} all=:$PATH:
case $all in *:"$shims":*) all=\${all%%:"$shims":*}:\${all#*:"$shims":} all=\${all#:} PATH=\${all%:} ;; esac
case " $* " in *" compose "*)
  answer=$(NODE_OPTIONS= ${client.map(shellWord).join(" ")} "$@" </dev/null) || exit
  eval "$answer" ;;
esac
unset PODMAN_COMPOSE_PROVIDER
${compose ? `shift; exec ${compose.map(shellWord).join(" ")}` : "exec docker"} "$@"
`;
}

/** The shim's side: prints the run's answer as sh. */
export async function askRun([path = "", ...args]: string[]): Promise<void> {
  const connection = connect(path).end(JSON.stringify({ args, cwd: process.cwd(), env: process.env }));
  const answer = await text(connection).catch(() => "");
  process.stdout.write(answer || asShell({ exit: { code: 1, text: "testenv: the run of this command has ended" } }));
}

/** The run's side. */
export async function answerCall(connection: Socket, answer: (call: Call) => Promise<Answer>): Promise<void> {
  try {
    const call = await json(connection.on("error", () => {}).iterator({ destroyOnReturn: false }));
    connection.end(asShell(await answer(call as Call)));
  } catch {
    connection.destroy();
  }
}

function asShell({ args, env = {}, model, exit }: Answer): string {
  if (exit) return `printf '%s\\n' ${shellWord(exit.text)} >&${exit.code === 0 ? 1 : 2}; exit ${exit.code}`;
  const lines = Object.entries(env)
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name))
    .map(([name, value]) => `export ${name}=${shellWord(value)}`);
  if (model !== undefined) {
    // Compose holds the pipe open for as long as it lives.
    const [file, pipe] = [model, `${model}.held`].map(shellWord);
    lines.push(`mkfifo ${pipe} || exit`, `{ read -r _ <${pipe}; rm -f ${file} ${pipe}; } >/dev/null 2>&1 &`);
    lines.push(`exec 9>${pipe}`);
  }
  return [...lines, args ? `set -- ${args.map(shellWord).join(" ")}` : ":"].join("\n");
}
