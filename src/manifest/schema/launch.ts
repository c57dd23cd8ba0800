import * as z from "zod/mini";
import { about, cpus, maybe, size, texts, variableName } from "./scalars.js";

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
  credentials: maybe("Secrets that the gate adds on the way out.", z.array(credentialSchema)),
});

export type Hardening = z.infer<typeof hardeningSchema>;
export type Egress = z.infer<typeof egressSchema>;
