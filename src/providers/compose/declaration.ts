import * as z from "zod/mini";
import { maybe, seconds, text, textMap, textOrTexts, texts, valueMap } from "../../manifest/schema/scalars.js";
import type { ProviderDeclaration } from "../declaration.js";

const shareSchema = maybe("Refused hazards to allow all the same. A refusal gives the entry to add.", texts);

const composeOptionsSchema = z.strictObject({
  files: maybe("Compose files, in order. Default: the ones Compose finds itself.", textOrTexts),
  profiles: maybe("Compose profiles to turn on.", texts),
  services: maybe("Start only these services and what they depend on.", texts.check(z.minLength(1))),
  envFile: maybe("Env files for interpolation, in place of .env.", textOrTexts),
  env: maybe("Variables for interpolation. Takes placeholders.", textMap),
  override: maybe("An inline override file. Takes placeholders.", valueMap),
  build: maybe("False uses existing images in place of building. Default: true.", z.boolean()),
  stopGrace: maybe("Seconds that services get to stop before removal. Default: none.", seconds),
  share: shareSchema,
  binds: maybe(
    "How the run sees a writable bind, by host path.",
    z.record(z.string(), z.enum(["copy", "empty", "readonly"])),
  ),
});

const composeSchema = z.union([z.literal(true), text, texts.check(z.minLength(1)), composeOptionsSchema]);

export type ComposeOptions = z.infer<typeof composeOptionsSchema>;

export const compose = {
  name: "compose",
  schema: maybe("The repo's own compose files, which testenv isolates.", composeSchema),
  platform: "docker",
  capabilities: { containers: true, egress: true, hardening: true, reset: true },
  companions: ["processes"],
  share: (settings) => composeOptions(settings ?? true).share ?? [],
  // Not for our own `docker compose config`, which must tell the name that the files give their project.
  inputs(settings) {
    const { envFile = [], files = [] } = composeOptions(settings ?? true);
    return { envFiles: [envFile].flat(), composeFiles: [files].flat() };
  },
  commandEnvironment: ({ project }) => ({ COMPOSE_PROJECT_NAME: project }),
} as const satisfies ProviderDeclaration<z.infer<typeof composeSchema> | undefined>;

/** `launch.compose` in its long form, whichever form was written. */
export function composeOptions(compose: z.infer<typeof composeSchema>): ComposeOptions {
  if (compose === true) return {};
  return typeof compose === "string" || Array.isArray(compose) ? { files: compose } : compose;
}
