import type { Place } from "../record.js";
/** What the commands of a provisioner's run get, so that a bare `docker compose` means the run's own stack. */
export declare function provisionerEnvironment(place: Place, namedPorts: ReadonlyMap<string, number>): Record<string, string>;
