import type { RunPaths } from "../../ownership/record.js";

/** What the commands of a provisioner's run get, so that a bare `docker compose` means the run's own stack. */
export function provisionerEnvironment(
  place: RunPaths,
  namedPorts: ReadonlyMap<string, number>,
): Record<string, string> {
  const ports = [...namedPorts].map(([key, port]) => [`${key.toUpperCase()}_PORT`, String(port)]);
  return { ...Object.fromEntries(ports), COMPOSE_PROJECT_NAME: place.project };
}
