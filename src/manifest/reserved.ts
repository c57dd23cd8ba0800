/** What a run, the gate and the reports write in the run's folder, so that evidence cannot go there. */
export const RESERVED_PATHS = /^((result|decision|teardown)\.json|report\.html|logs|attempts|base)(\/|$)/i;
