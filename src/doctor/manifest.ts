import { relative } from "node:path";
import type { Checked } from "../manifest/load.js";
import type { LoadedManifest, Problem } from "../manifest/loaded.js";
import { declaredSecrets } from "../manifest/secrets.js";
import { secretValues } from "../run/known-secrets.js";
import { type Diagnosis, skipped } from "./diagnosis.js";

export function describeManifest({ loaded, errors, warnings }: Checked, given: string | undefined): Diagnosis {
  const check = "manifest";
  const [first] = errors;
  if (first?.code === "missing") {
    return { check, status: given === undefined ? "warn" : "fail", detail: first.message, fix: "testenv init" };
  }
  const fix = "`testenv validate` shows each problem in its place";
  if (!loaded) return { check, status: "fail", detail: summary(errors), fix };
  if (warnings.length > 0) return { check, status: "warn", detail: summary(warnings), fix };
  return { check, status: "pass", detail: `${relative(".", loaded.file)} is valid` };
}

export function checkSecrets(loaded: LoadedManifest | undefined, profile: string): Diagnosis {
  const check = "secrets";
  if (!loaded) return skipped(check, "there is no valid manifest");
  const names = declaredSecrets(loaded.manifest, profile).flatMap(({ name, required }) => (required ? [name] : []));
  const values = secretValues(loaded, process.env);
  const missing = names.filter((name) => !values.has(name));
  if (missing.length === 0)
    return { check, status: "pass", detail: names.length > 0 ? `set: ${names.join(", ")}` : "none is required" };
  const fix = `export ${missing.map((name) => `${name}=...`).join(" ")} (in a workflow: under the step's env)`;
  return { check, status: "fail", detail: `not set: ${missing.join(", ")}`, fix };
}

function summary([first, ...more]: Problem[]): string {
  return `${first?.file}:${first?.line}: ${first?.message}${more.length > 0 ? ` (and ${more.length} more)` : ""}`;
}
