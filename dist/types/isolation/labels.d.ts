export declare const SLOT_LABEL = "dev.testenv.slot";
export declare const REPO_LABEL = "dev.testenv.repo";
/** On what testenv adds for its own needs (`marker`, `helper`, `gate`, `one-off`): these are in no container count. */
export declare const ROLE_LABEL = "dev.testenv.role";
/** The role of a volume that holds a checkpoint unpacked. It is no run's, and outlasts the one that made it. */
export declare const CHECKPOINT_ROLE = "checkpoint";
/** On a marker volume: the run's Compose project. A project that a marker names is never the live stack. */
export declare const PROJECT_LABEL = "dev.testenv.project";
/** On what a run's command made. The slot is in the key, since that command may be a run with a slot of its own. */
export declare function commandLabel(slot: string): string;
export declare const COMPOSE_PROJECT = "com.docker.compose.project";
export declare const COMPOSE_SERVICE = "com.docker.compose.service";
export declare function ownershipLabels({ slot, repo }: {
    slot: string;
    repo: string;
}): Record<string, string>;
