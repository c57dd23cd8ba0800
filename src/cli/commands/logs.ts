import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { interruptSignal } from "../../host/interrupt.js";
import { knownService } from "../../providers/layout.js";
import { redactedLog } from "../../run/logs.js";
import type { Command } from "../command.js";
import { EXIT } from "../exit.js";
import { type KeptFlags, withKeptStack } from "../kept.js";

export const command: Command<KeptFlags & { follow?: boolean; tail?: number }> = (
  named,
  { follow, tail, ...flags },
) => {
  const readerGone = new AbortController();
  process.stdout.once("error", () => readerGone.abort());
  const signal = AbortSignal.any([interruptSignal(), readerGone.signal]);

  return withKeptStack(flags, signal, async (stack, context) => {
    const services =
      named.length > 0 ? named.map((name) => knownService(stack.layout, name)) : Object.keys(stack.layout.services);
    const width = Math.max(...services.map((name) => name.length));
    const print = async (service: string): Promise<void> => {
      const prefix = services.length > 1 ? `${service.padEnd(width)} | ` : "";
      const input = Readable.from(redactedLog(context, stack, service, { follow, tail, signal }));
      for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY }))
        process.stdout.write(`${prefix}${line}\n`);
    };
    if (follow) await Promise.all(services.map(print));
    else for (const service of services) await print(service);
    return EXIT.pass;
  });
};
