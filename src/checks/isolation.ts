import type { IsolationCheckName } from "../manifest/schema/assertions.js";
import { launchesContainers } from "../platforms/docker/checks/containers.js";
import { liveStackUnmodified } from "../platforms/docker/checks/live-stack.js";
import { portsProjected } from "../platforms/docker/checks/ports.js";
import { projectDistinct } from "../platforms/docker/checks/project.js";
import type { SeparationCheck } from "../providers/provider.js";
import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
import { secretsPresent } from "./environment.js";
import { manifestEmitted } from "./files.js";
import { skip } from "./finding.js";
import { hostCommandsIsolated } from "./host-commands.js";
import { liveDataClean } from "./live-data/check.js";
import { noSecretResidue } from "./residue.js";

type Check = (look: CheckContext) => Promise<Finding> | Finding;

export const ISOLATION_CHECKS: Record<IsolationCheckName, Check> = {
  disjointDockerProject: separation("disjointDockerProject"),
  disjointDockerNetworks: separation("disjointDockerNetworks"),
  disjointDockerVolumes: separation("disjointDockerVolumes"),
  disjointPortSpace: separation("disjointPortSpace"),
  disjointDataDir: separation("disjointDataDir"),
  allRequiredSecretsPresent: secretsPresent,
  distinctDockerProject: projectDistinct,
  fullyProjectedPorts: portsProjected,
  connectionManifestEmitted: manifestEmitted,
  hostCommandsIsolated,
  liveStackUnmodified,
  liveDataTestArtifactsZero: liveDataClean,
  noSecretResidue,
};

/** Planning compares the stack with the machine, because it must refuse before anything is made. */
function separation(name: SeparationCheck): Check {
  return (look) => {
    const { plan } = look.seen;
    const { launch } = look.context.loaded.manifest.phases;
    if (!launch) return skip("the manifest launches no stack");
    if (!plan) return skip("setup ended before the launch was planned");

    const reason = launchesContainers(look)
      ? "the launch names no compose file to compare beforehand"
      : "host processes use nothing of Docker's";
    return plan.separation[name] ?? skip(reason);
  };
}
