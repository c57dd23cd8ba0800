import type { Assertion } from "../manifest/schema/assertions.js";
import type { Finding } from "../result/schema.js";
import { commandSucceeds, requestSucceeds } from "./calls.js";
import type { CheckContext } from "./context.js";
import { variablesPresent } from "./environment.js";
import { fileParses, mcpNamesSuffixed, pathExists } from "./files.js";

/** The assertions that are an isolation check under another name. */
export const CHECK_ALIASES = {
  fully_projected_ports: "fullyProjectedPorts",
  live_stack_unmodified: "liveStackUnmodified",
  live_data_test_artifacts_zero: "liveDataTestArtifactsZero",
  no_secret_residue: "noSecretResidue",
} as const;

type Alias = Extract<Assertion, { type: keyof typeof CHECK_ALIASES }>;

export function isAlias(assertion: Assertion): assertion is Alias {
  return assertion.type in CHECK_ALIASES;
}

export function checkAssertion(assertion: Exclude<Assertion, Alias>, check: CheckContext): Promise<Finding> | Finding {
  switch (assertion.type) {
    case "path_exists":
      return pathExists(assertion.path, check);
    case "file_parses":
      return fileParses(assertion.path, assertion.format ?? "json", check);
    case "mcp_names_suffixed":
      return mcpNamesSuffixed(assertion.suffix, check);
    case "env_vars_present":
      return variablesPresent(assertion.names, check);
    case "cmd_exit_zero":
      return commandSucceeds(assertion.run, check);
    case "http_ok":
      return requestSucceeds(assertion.url, check);
    case "containers_running":
      return check.platform.containersRunning(assertion.count, check);
    case "containers_remaining":
      return check.platform.containersRemaining(assertion.count, check);
    case "docker_project_name":
      return check.platform.projectNameMatches(assertion.pattern, check);
    case "ports_disjoint_from_live":
      return check.platform.portsDisjoint(check);
  }
}
