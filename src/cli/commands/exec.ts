import { isatty } from "node:tty";
import { StaleStackError } from "../../errors.js";
import { interruptSignal } from "../../host/interrupt.js";
import { knownService } from "../../providers/layout.js";
import type { Redactor } from "../../secrets/redactor.js";
import type { Command } from "../command.js";
import { type KeptFlags, withKeptStack } from "../kept.js";
import { lendTerminal } from "../terminal.js";

/** How long a terminal's output may be held back as the start of a secret. It may as well be the echo of a key. */
const ECHO_MS = 30;

/** Exits with the command's own code. */
export const command: Command<KeptFlags & { tty?: boolean; interactive?: boolean }> = (
  [service = "", ...words],
  { tty, interactive, ...flags },
) => {
  const signal = interruptSignal();
  // With -it and a pipe, the input matters more: a terminal would echo it, and could not end it.
  const wantsTerminal = tty === undefined ? isatty(0) && isatty(1) : tty && (isatty(0) || !interactive);
  return withKeptStack(flags, signal, async (stack, { redactor }) => {
    const name = knownService(stack.layout, service);
    await stack.refresh().catch((error: unknown) => {
      if (!(error instanceof StaleStackError)) throw error;
      console.error(`warning: ${error.message}`);
    });
    const terminal = wantsTerminal ? lendTerminal() : undefined;
    const isEchoed = wantsTerminal && isatty(1);
    const outputs = {
      stdout: redacted(redactor, process.stdout, isEchoed),
      stderr: redacted(redactor, process.stderr, isEchoed),
    };
    try {
      const { exitCode } = await stack.exec(name, {
        argv: words[0] === "--" ? words.slice(1) : words,
        ...(terminal ? { terminal } : { input: process.stdin }),
        signal,
        onOutput: (chunk, stream) => outputs[stream].write(chunk),
      });
      return exitCode;
    } finally {
      for (const output of Object.values(outputs)) output.flush();
      terminal?.restore();
      process.stdin.destroy();
    }
  });
};

function redacted(
  redactor: Redactor,
  to: NodeJS.WriteStream,
  isEchoed: boolean,
): { write(chunk: Buffer): void; flush(): void } {
  let stream = redactor.stream();
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    to.write(stream.end());
    stream = redactor.stream();
  };
  const write = (chunk: Buffer): void => {
    to.write(stream.push(chunk));
    clearTimeout(timer);
    if (isEchoed) timer = setTimeout(flush, ECHO_MS);
  };
  return { write, flush };
}
