import type { RunResult } from "../result/schema.js";
import type { Trigger } from "./trigger.js";

/** What to say, in place of all else, when a run stopped for a secret that GitHub keeps from this pull request. */
export function withheldSecrets({ outsider }: Trigger, result: RunResult): string | undefined {
  const missing = result.phases
    .flatMap((phase) => phase.isolationChecks)
    .find(({ check, status }) => check === "allRequiredSecretsPresent" && status === "fail");
  if (!outsider || !missing) return undefined;
  const wayOut =
    outsider === "Dependabot"
      ? "Add it under the repository's Dependabot secrets."
      : "A maintainer who has read the change can push it to a branch of this repository.";
  return `This change comes from ${outsider}, so GitHub withholds a secret that the tests need: ${missing.detail}. ${wayOut}`;
}
