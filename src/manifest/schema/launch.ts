import * as z from "zod/mini";
import { about, cpus, maybe, size, textOrTexts, texts, variableName } from "./scalars.js";

export const hardeningSchema = z.strictObject({
  memory: maybe("Each container's memory limit. Default: the profile's mem.", size),
  cpus: maybe("Each container's CPU limit.", cpus),
  pids: maybe("Each container's process limit.", z.int().check(z.positive())),
  ephemeralStorage: maybe("Each container's disk limit. Kubernetes only.", size),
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
  credentials: maybe("Secrets that the egress proxy adds on the way out.", z.array(credentialSchema)),
});

const SECONDS_IN = { s: 1, m: 60, h: 3600, d: 86_400 };

export const checkpointSchema = z.union([
  z.boolean(),
  z.strictObject({
    key: maybe("Globs of the files that the data depends on, in place of built images and binds.", textOrTexts),
    maxAge: maybe(
      "How long a checkpoint is used: seconds, or such as 90m, 12h or 7d. Default: 1d.",
      z.union([
        z.number().check(z.positive()),
        z.string().check(z.regex(/^[1-9]\d* ?[smhd]$/, "must be a time such as 90m, 12h or 7d")),
      ]),
    ),
  }),
]);

export function maxAgeMs(checkpoint: z.infer<typeof checkpointSchema> | undefined): number {
  const { maxAge = "1d" } = typeof checkpoint === "object" ? checkpoint : {};
  if (typeof maxAge === "number") return maxAge * 1000;
  return Number.parseInt(maxAge, 10) * SECONDS_IN[maxAge.at(-1) as keyof typeof SECONDS_IN] * 1000;
}

export type Hardening = z.infer<typeof hardeningSchema>;
export type Egress = z.infer<typeof egressSchema>;
