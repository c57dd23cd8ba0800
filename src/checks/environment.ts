import { declaredSecrets } from "../manifest/secrets.js";
import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
import { fail, listed, pass, skip } from "./finding.js";

export function variablesPresent(names: string[], { context }: CheckContext): Finding {
  const environment = context.environment();
  const missing = names.filter((name) => !Object.hasOwn(environment, name) || environment[name] === "");
  return missing.length > 0
    ? fail(`not set in the environment, or empty: ${listed(missing)}`)
    : pass(`set in the environment: ${listed(names)}`);
}

export function secretsPresent(check: CheckContext): Finding {
  const { loaded, place } = check.context;
  const required = declaredSecrets(loaded.manifest, place.profile).filter((secret) => secret.required);
  if (required.length === 0) return skip(`profile ${place.profile} requires no secret`);
  return variablesPresent(
    required.map(({ name }) => name),
    check,
  );
}
