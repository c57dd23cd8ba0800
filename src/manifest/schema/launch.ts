import * as z from "zod/mini";
import {
  about,
  cpus,
  isolate,
  maybe,
  seconds,
  size,
  text,
  textMap,
  textOrTexts,
  texts,
  valueMap,
  variableName,
} from "./scalars.js";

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

export const composeSchema = z.union([z.literal(true), text, texts.check(z.minLength(1)), composeOptionsSchema]);

export const processSchema = z.strictObject({
  run: about("A sh command that keeps running. It gets its port as PORT.", text),
  env: maybe("Extra environment variables.", textMap),
  cwd: maybe("The folder to run in. Default: {workdir}.", text),
  isolate,
});

export const hardeningSchema = z.strictObject({
  memory: maybe("Each container's memory limit. Default: the profile's mem.", size),
  cpus: maybe("Each container's CPU limit.", cpus),
  pids: maybe("Each container's process limit.", z.int().check(z.positive())),
  dropCapabilities: maybe("Capabilities to drop; true drops all.", z.union([z.boolean(), texts])),
  noNewPrivileges: maybe("Forbid gaining privileges, as through setuid.", z.boolean()),
  readOnlyRoot: maybe("Mount each container's root read-only.", z.boolean()),
});

const credentialSchema = z.strictObject({
  secret: about("A declared secret. Services get a placeholder in its place.", variableName),
  hosts: about("The hosts that get the real value.", texts.check(z.minLength(1))),
  tls: maybe("Send these hosts' plain HTTP requests onward over TLS.", z.boolean()),
});

export const egressSchema = z.strictObject({
  allow: about("HOST, HOST:PORT or *.DOMAIN. Whatever is not listed has no route.", texts),
  credentials: maybe("Secrets that the gate adds on the way out.", z.array(credentialSchema)),
});

export type ComposeOptions = z.infer<typeof composeOptionsSchema>;
export type HostProcess = z.infer<typeof processSchema>;
export type Hardening = z.infer<typeof hardeningSchema>;
export type Egress = z.infer<typeof egressSchema>;

/** `launch.compose` in its long form, whichever form was written. */
export function composeOptions(compose: z.infer<typeof composeSchema>): ComposeOptions {
  if (compose === true) return {};
  return typeof compose === "string" || Array.isArray(compose) ? { files: compose } : compose;
}
