import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../errors.js";
import type { Exit, OutputSink } from "../../host/programs.js";
import type { ExecRequest } from "../../providers/provider.js";

/** Starts a program in one container, and resolves to its exit code. `signal` only hangs up. */
export type Exec = (
  command: Pick<ExecRequest, "argv" | "env" | "cwd" | "input" | "terminal" | "signal" | "onOutput">,
) => Promise<number>;

const KILLED = 137;
const KILL_TIMEOUT_MS = 10_000;
/** After an interrupt the container is about to be removed anyway. */
const HURRIED_KILL_MS = 2_000;

/** A container runtime cannot end an exec, nor say which process it is inside. So the program says it, before it starts. */
const SAY_PID = 'echo $$; exec "$@"';

/**
 * Kills process $1 with its session and descendants, using only the shell's built-ins. Each is stopped when found,
 * so that none can fork or be orphaned unseen.
 */
const KILL_TREE = `
found=" $1 " more=1
kill -STOP "$1"
while [ "$more" ]; do
  more=
  for file in /proc/[0-9]*/stat; do
    read -r line <"$file" || continue
    pid=\${line%% *}
    set -- \${line##*) }
    case $found in
      *" $pid "*) ;;
      *" $2 "* | *" $4 "*) kill -STOP "$pid"; found="$found$pid " more=1 ;;
    esac
  done
done
kill -KILL $found`;

/** Runs a program in a running container. A timeout or an abort ends its whole process tree there. */
export async function execIn(exec: Exec, service: string, request: ExecRequest): Promise<Exit> {
  const { argv, timeoutMs, signal } = request;
  signal?.throwIfAborted();
  const hasShell = argv[0] === "sh" || (await exec({ argv: ["sh", "-c", ":"], signal })) === 0;
  const output = new FirstLine(request.onOutput);
  const hangUp = new AbortController();
  const { terminal } = request;
  const keys = terminal && new PassThrough();
  // The echo of a key would come before the first line.
  if (keys) void (hasShell ? output.line : Promise.resolve()).then(() => terminal.keys().pipe(keys));
  // The runtime may set the size only after the program has asked for it.
  const { rows, columns } = terminal?.size() ?? {};
  const script = terminal ? `stty rows ${rows} cols ${columns} 2>/dev/null; ${SAY_PID}` : SAY_PID;
  const running = exec({
    ...request,
    input: keys ?? request.input,
    ...(hasShell && { argv: ["sh", "-c", script, "sh", ...argv], onOutput: output.take }),
    signal: hangUp.signal,
  });

  let ending: Promise<void> | undefined;
  const kill = async (): Promise<void> => {
    const pid = hasShell ? await Promise.race([output.line, running.then(() => "")]) : "";
    if (!/^\d+$/.test(pid)) return;
    await exec({
      argv: ["sh", "-c", KILL_TREE, "sh", pid],
      signal: AbortSignal.timeout(KILL_TIMEOUT_MS),
    });
  };
  const end = (): void => {
    // The kill fails when the container has stopped meanwhile, which ends the program just as well.
    const patience = sleep(signal?.aborted ? HURRIED_KILL_MS : KILL_TIMEOUT_MS, undefined, { ref: false });
    ending ??= Promise.race([kill(), patience])
      .catch(() => {})
      .finally(() => hangUp.abort());
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(end, timeoutMs);
  signal?.addEventListener("abort", end);
  try {
    const exitCode = await running.catch((error) => (ending ? KILLED : Promise.reject(error)));
    await ending;
    signal?.throwIfAborted();
    if (hasShell && !ending && !/^\d+$/.test(output.text)) throw cannotRun(service, output.text);
    return { exitCode, timedOut: ending !== undefined };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
  }
}

export function cannotRun(service: string, enginesWords: string): Failure {
  if (!enginesWords.includes('"sh"')) return new Failure(`cannot run a command in service ${service}: ${enginesWords}`);
  return new Failure(`cannot run a command in service ${service}: its image has no sh`, {
    help: "run the command on the host, or in a service whose image has a shell",
  });
}

/** Keeps back the first line of stdout, and passes everything else on. */
class FirstLine {
  text = "";
  private complete: ((line: string) => void) | undefined;
  readonly line = new Promise<string>((resolve) => {
    this.complete = resolve;
  });

  constructor(private readonly next: OutputSink | undefined) {}

  readonly take: OutputSink = (chunk, stream) => {
    if (!this.complete || stream !== "stdout") return this.next?.(chunk, stream);
    const end = chunk.indexOf("\n");
    this.text += chunk.subarray(0, end < 0 ? undefined : end).toString();
    if (end < 0) return;
    this.text = this.text.trim();
    this.complete(this.text);
    this.complete = undefined;
    if (end + 1 < chunk.length) this.next?.(chunk.subarray(end + 1), stream);
  };
}
