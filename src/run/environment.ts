import type { DeclaredSecret } from "../manifest/secrets.js";

/** What the runner gives an Action and not a plain step, and the files through which a child could speak as the Action. */
const ACTION_ONLY = /^(INPUT_|STATE_|GITHUB_(TOKEN|STATE|OUTPUT)$|GH_TOKEN$)/;
const RUNNER_TOKENS = /^ACTIONS_(RUNTIME_TOKEN|ID_TOKEN_REQUEST_(TOKEN|URL))$/;

/** What children inherit. A token that the manifest declares as a secret was passed on purpose, and stays. */
export function inheritedEnvironment(env: NodeJS.ProcessEnv, secrets: DeclaredSecret[]): Record<string, string> {
  const inAction = env.INPUT_COMMAND !== undefined;
  const inherited: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    const withheld = RUNNER_TOKENS.test(name) || (inAction && ACTION_ONLY.test(name));
    if (value !== undefined && (!withheld || secrets.some((secret) => secret.name === name))) inherited[name] = value;
  }
  return inherited;
}
