export const SLOT_LABEL = "dev.testenv.slot";
export const REPO_LABEL = "dev.testenv.repo";
/** On what testenv adds for its own needs (`marker`, `helper`, `gate`, `one-off`): these are in no container count. */
export const ROLE_LABEL = "dev.testenv.role";
/** The role of a volume that holds a checkpoint unpacked. It is no run's, and outlasts the one that made it. */
export const CHECKPOINT_ROLE = "checkpoint";
/** On a marker volume: the run's Compose project. A project that a marker names is never the live stack. */
export const PROJECT_LABEL = "dev.testenv.project";

/** On what a run's command made. The slot is in the key, since that command may be a run with a slot of its own. */
export function commandLabel(slot: string): string {
  return `dev.testenv.made-in.${slot}`;
}

export const COMPOSE_PROJECT = "com.docker.compose.project";
export const COMPOSE_SERVICE = "com.docker.compose.service";

export function ownershipLabels({ slot, repo }: { slot: string; repo: string }): Record<string, string> {
  return { [SLOT_LABEL]: slot, [REPO_LABEL]: repo };
}
