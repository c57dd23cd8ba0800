import { createHash } from "node:crypto";
import type { PlatformContext } from "../context.js";
import { UsageError } from "../errors.js";
import { declaredSecrets } from "../manifest/secrets.js";

/** Two bytes of a salted hash of each secret that is set: enough to notice another value, too little to find it. */
export function secretMarks({ loaded, place, environment }: PlatformContext): Record<string, string> {
  const env = environment();
  const set = declaredSecrets(loaded.manifest, place.profile).filter(({ name }) => env[name]);
  const markOf = (value = ""): string =>
    createHash("sha256").update(`${place.slot}\n${value}`).digest("hex").slice(0, 4);
  return Object.fromEntries(set.map(({ name }) => [name, markOf(env[name])]));
}

/** A process can only redact what it knows, so one that lacks a secret of the launch may not read the stack's output. */
export function requireLaunchSecrets(context: PlatformContext): void {
  const now = secretMarks(context);
  const unknown = Object.entries(context.ledger.record.secretMarks ?? {}).filter(([name, mark]) => now[name] !== mark);
  if (unknown.length === 0) return;
  const names = unknown.map(([name]) => name).join(", ");
  throw new UsageError(`the stack's output cannot be redacted: set ${names} as it was when the stack was launched`);
}
