import { CommanderError } from "commander";
import { printJson } from "./command.js";
import { EXIT } from "./exit.js";
import { createProgram } from "./program.js";

export async function main(args: string[]): Promise<void> {
  // A reader that goes away, such as `head` or a closed terminal, must not keep a run from cleaning up.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  if (process.platform === "win32") {
    console.error("error: testenv runs on Linux and macOS\n  help: on Windows, run it inside WSL");
    process.exitCode = EXIT.usage;
    return;
  }
  // `exec` passes its words on by itself.
  const dashes = /^(run|test|-.*)$/.test(args[0] ?? "") ? args.indexOf("--") : -1;
  const [own, command] = dashes < 0 ? [args] : [args.slice(0, dashes), args.slice(dashes + 1)];
  try {
    await createProgram(command, (exitCode) => {
      process.exitCode = exitCode;
    }).parseAsync(own, { from: "user" });
  } catch (error) {
    process.exitCode = await report(error, own.includes("--json"));
  }
}

async function report(error: unknown, json: boolean): Promise<number> {
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0 && json) printJson({ error: error.message.replace(/^error: /, "") });
    return error.exitCode === 0 ? EXIT.pass : EXIT.usage;
  }
  return (await import("./errors.js")).reportError(error, json);
}
