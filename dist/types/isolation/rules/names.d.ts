import type { Draft, Facts } from "../rule.js";
/** A reference by container name would find the live container: where it means one of ours, it names the service. */
export declare function containerReferences(draft: Draft, facts: Facts): void;
/** Compose then names the container after the run. Whoever dials the old name reaches the run's own. */
export declare function containerNames(draft: Draft, facts: Facts): void;
