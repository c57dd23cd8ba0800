import type { Assertion } from "../manifest/schema/assertions.js";
import { containersRemaining, containersRunning } from "../platforms/docker/checks/containers.js";
import { portsDisjoint } from "../platforms/docker/checks/ports.js";
import { projectNameMatches } from "../platforms/docker/checks/project.js";
import type { Finding } from "../result/schema.js";
import { commandSucceeds, requestSucceeds } from "./calls.js";
import type { CheckContext } from "./context.js";
import { variablesPresent } from "./environment.js";
import { fileParses, mcpNamesSuffixed, pathExists } from "./files.js";

/** The assertions that are an isolation check under another name. */
export const TWINS = {
  fully_projected_ports: "fullyProjectedPorts",
  live_stack_unmodified: "liveStackUnmodified",
  live_data_test_artifacts_zero: "liveDataTestArtifactsZero",
  no_secret_residue: "noSecretResidue",
} as const;

type Twin = Extract<Assertion, { type: keyof typeof TWINS }>;

export function isTwin(assertion: Assertion): assertion is Twin {
  return assertion.type in TWINS;
}

export function checkAssertion(assertion: Exclude<Assertion, Twin>, look: CheckContext): Promise<Finding> | Finding {
  switch (assertion.type) {
    case "path_exists":
      return pathExists(assertion.path, look);
    case "file_parses":
      return fileParses(assertion.path, assertion.format ?? "json", look);
    case "mcp_names_suffixed":
      return mcpNamesSuffixed(assertion.suffix, look);
    case "env_vars_present":
      return variablesPresent(assertion.names, look);
    case "cmd_exit_zero":
      return commandSucceeds(assertion.run, look);
    case "http_ok":
      return requestSucceeds(assertion.url, look);
    case "containers_running":
      return containersRunning(assertion.count, look);
    case "containers_remaining":
      return containersRemaining(assertion.count, look);
    case "docker_project_name":
      return projectNameMatches(assertion.pattern, look);
    case "ports_disjoint_from_live":
      return portsDisjoint(look);
  }
}
