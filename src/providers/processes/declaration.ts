import * as z from "zod/mini";
import { isMap } from "../../manifest/field.js";
import { portKey } from "../../manifest/placeholder.js";
import { about, isolate, maybe, text, textMap } from "../../manifest/schema/scalars.js";
import type { ProviderDeclaration } from "../declaration.js";

const processSchema = z.strictObject({
  run: about("A sh command that keeps running. It gets its port as PORT.", text),
  env: maybe("Extra environment variables.", textMap),
  cwd: maybe("The folder to run in. Default: {workdir}.", text),
  isolate,
});

export type HostProcess = z.infer<typeof processSchema>;

export const processes = {
  name: "processes",
  schema: maybe("Host processes, by name. Needs no Docker.", z.record(z.string(), processSchema)),
  platform: "host",
  capabilities: { containers: false, egress: false, hardening: false },
  services: namesIn,
  audit({ value, at }, findings) {
    const byKey = new Map<string, string>();
    for (const name of namesIn(value)) {
      const [key, twin] = [portKey(name), byKey.get(portKey(name))];
      if (!/^[A-Za-z0-9_][\w.-]*$/.test(name)) {
        const message = "a process's name may hold only letters, digits, dots, dashes and underscores";
        findings.error("invalid_value", [...at, name], message);
      } else if (twin) {
        findings.error("duplicate", [...at, name], `would share {${key}_port} with "${twin}"; rename one`);
      }
      byKey.set(key, name);
    }
  },
} as const satisfies ProviderDeclaration;

function namesIn(settings: unknown): string[] {
  return isMap(settings) ? Object.keys(settings) : [];
}
