import type { HostContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { excerpt, LastBytes } from "../../result/excerpt.js";
import { AT_PROVISIONER } from "./report.js";

const DEFAULT_SECONDS = 1800;
/** The report is at the end of stdout, and so is the reason for a failure. */
const KEPT_BYTES = 1024 * 1024;
const SHOWN = { lines: 40, characters: 4000 };

export interface Ran {
  /** Unredacted, for its report. */
  stdout: string;
  failure?: Failure;
}

export async function runProvisioner(context: HostContext, run: string): Promise<Ran> {
  const { journal, redactor } = context;
  const seconds = context.loaded.manifest.phases.launch?.timeout ?? DEFAULT_SECONDS;
  const streams = { stdout: redactor.stream(), stderr: redactor.stream() };
  const [stdout, both] = [new LastBytes(KEPT_BYTES), new LastBytes(KEPT_BYTES)];
  const label = run.trim().split("\n", 1)[0] ?? "";
  const started = performance.now();
  journal.emit("step.start", label);
  const { exitCode, timedOut } = await context.shell(
    { run },
    {
      timeoutMs: seconds * 1000,
      onOutput(chunk, stream) {
        if (stream === "stdout") stdout.add(chunk);
        both.add(streams[stream].push(chunk));
      },
    },
  );
  journal.emit("step.end", label, { payload: { exitCode, durationMs: Math.round(performance.now() - started) } });
  for (const stream of Object.values(streams)) both.add(stream.end());
  for (const name of new Set([...streams.stdout.found, ...streams.stderr.found])) {
    journal.warn(`the provisioner printed the secret ${name}`);
  }
  const ran = { stdout: Buffer.concat(stdout.chunks).toString() };
  if (exitCode === 0 && !timedOut) return ran;
  const blame = { at: AT_PROVISIONER, output: excerpt(Buffer.concat(both.chunks).toString(), SHOWN) };
  const failure = timedOut
    ? new Failure(`the provisioner did not return within ${seconds} s`, {
        ...blame,
        help: "it must start the stack and return, as `up -d` does; launch.timeout gives it longer",
      })
    : new Failure(`the provisioner failed with exit code ${exitCode}`, blame);
  return { ...ran, failure };
}
