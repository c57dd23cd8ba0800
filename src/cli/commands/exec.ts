import { interruptSignal } from "../../host/interrupt.js";
import { knownService } from "../../providers/layout.js";
import type { Command } from "../command.js";
import { type KeptFlags, withKeptStack } from "../kept.js";

/** Exits with the command's own code. There is no terminal inside, since output passes through redaction. */
export const command: Command<KeptFlags> = ([service = "", ...words], flags) => {
  const signal = interruptSignal();
  return withKeptStack(flags, signal, async (stack, { redactor }) => {
    const redacting = { stdout: redactor.stream(), stderr: redactor.stream() };
    try {
      const { exitCode } = await stack.exec(knownService(stack.layout, service), {
        argv: words[0] === "--" ? words.slice(1) : words,
        input: process.stdin,
        signal,
        onOutput: (chunk, stream) => process[stream].write(redacting[stream].push(chunk)),
      });
      return exitCode;
    } finally {
      for (const stream of ["stdout", "stderr"] as const) process[stream].write(redacting[stream].end());
      process.stdin.destroy();
    }
  });
};
