import { randomUUID } from "node:crypto";
import { info, setSecret } from "@actions/core";

/** Shorter lines of a secret, such as a lone brace, would be masked all over the job's log. */
const MIN_MASKED_LENGTH = 6;

/** The runner obeys commands anywhere in a step's output. While `work` runs, whatever it prints is only text. */
export async function asPlainText<T>(work: (print: (text: string) => void) => T | Promise<T>): Promise<T> {
  const token = randomUUID();
  info(`::stop-commands::${token}`);
  try {
    return await work(info);
  } finally {
    info(`::${token}::`);
  }
}

/** Hides a value for the rest of the job, also when it did not come from the `secrets` context. */
export function mask(secret: string | undefined): void {
  for (const line of secret?.split(/[\r\n]+/) ?? []) {
    if (line.trim().length >= MIN_MASKED_LENGTH) setSecret(line.trim());
  }
}
