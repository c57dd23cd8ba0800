import type { Incident, Snapshot } from "./snapshot.js";
/** The container events that can mean damage, or explain it. Attaching and reading are not among them. */
export declare const CONTAINER_ACTIONS: Set<string>;
/** Everything that was done to the live stack between two snapshots, in words. Incidents show what was undone. */
export declare function findDamage(before: Snapshot, after: Snapshot, incidents: Incident[]): string[];
/** The containers that exited, or came back, with nothing done to them. */
export declare function findOwnExits(before: Snapshot, after: Snapshot, incidents: Incident[]): string[];
