import type { IsolationCheckName } from "../manifest/schema/assertions.js";
import { launchesContainers } from "../manifest/uses.js";
import type { SeparationCheck } from "../providers/provider.js";
import type { Check } from "./context.js";
import { secretsPresent } from "./environment.js";
import { manifestEmitted } from "./files.js";
import { skip } from "./finding.js";
import { hostCommandsIsolated } from "./host-commands.js";
import { liveDataClean } from "./live-data/check.js";
import { noSecretResidue } from "./residue.js";

export const ISOLATION_CHECKS: Record<IsolationCheckName, Check> = {
  disjointDockerProject: separation("disjointDockerProject"),
  disjointDockerNetworks: separation("disjointDockerNetworks"),
  disjointDockerVolumes: separation("disjointDockerVolumes"),
  disjointPortSpace: separation("disjointPortSpace"),
  disjointDataDir: separation("disjointDataDir"),
  allRequiredSecretsPresent: secretsPresent,
  distinctDockerProject: (check) => check.platform.projectDistinct(check),
  fullyProjectedPorts: (check) => check.platform.portsProjected(check),
  connectionManifestEmitted: manifestEmitted,
  hostCommandsIsolated,
  liveStackUnmodified: (check) => check.platform.liveStackUnmodified(check),
  liveDataTestArtifactsZero: liveDataClean,
  noSecretResidue,
};

/** Planning compares the stack with the machine, because it must refuse before anything is made. */
function separation(name: SeparationCheck): Check {
  return (check) => {
    const { plan } = check.facts;
    const { launch } = check.context.loaded.manifest.phases;
    if (!launch) return skip("the manifest launches no stack");
    if (!plan) return skip("setup ended before the launch was planned");

    const reason = launchesContainers(check.context.loaded)
      ? "the launch names no compose file to compare beforehand"
      : "host processes use nothing of Docker's";
    return plan.separation[name] ?? skip(reason);
  };
}
