import { join, relative } from "node:path";
import type { ForegroundCommand } from "../actions/call.js";
import { runInForeground } from "../host/foreground.js";
import { within } from "../isolation/paths.js";
import { shellWord } from "../manifest/quoting.js";
import type { RunFlags } from "./command.js";
import type { Progress } from "./progress.js";

/** The words after `--`, as a command on the user's own stdin and output. With `json`, stdout is the RunResult's. */
export function foregroundCommand(argv: string[], progress: Progress, { json, isolate }: RunFlags): ForegroundCommand {
  const streams = { stdout: json ? process.stderr : process.stdout, stderr: process.stderr };
  return {
    name: argv.map(shellWord).join(" "),
    async run({ guards, place, programs, program, redactor, signal }, onOutput) {
      const here = process.cwd();
      const cwd = within(here, place.src) ? join(place.workdir, relative(place.src, here)) : here;
      // Through sh, so that a program which is not there is reported as a shell reports it.
      const shell = { ...program({ run: "" }), args: ["-c", 'exec "$@"', "sh", ...argv], cwd };
      const guarded = await guards.wrap({ ...shell, signal }, { isolate });
      const redacting = { stdout: redactor.stream(), stderr: redactor.stream() };
      const resume = progress.pause();
      try {
        return await runInForeground(programs, guarded, {
          stdout: streams.stdout,
          signal,
          onOutput(chunk, stream) {
            onOutput(chunk, stream);
            streams[stream].write(redacting[stream].push(chunk));
          },
        });
      } finally {
        for (const stream of ["stdout", "stderr"] as const) streams[stream].write(redacting[stream].end());
        resume();
      }
    },
  };
}
