import type { ContainerShot, Incident, Snapshot } from "./snapshot.js";
/** The container events that can mean damage. Execs, health checks, attaching and reading are not among them. */
export declare const CONTAINER_ACTIONS: Set<string>;
/** Everything that happened to the live stack between two snapshots, in words. Incidents show what was undone. */
export declare function findDamage(before: Snapshot, after: Snapshot, incidents: Incident[]): string[];
export declare function isCrashLooping({ status, detail }: ContainerShot): boolean;
