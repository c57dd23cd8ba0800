import { fail, listed, nameMatches, pass, skip } from "../../../checks/finding.js";
import { COMPOSE_PROJECT, SLOT_LABEL } from "../../../isolation/labels.js";
import { renderText } from "../../../manifest/template.js";
import { launchesContainers } from "../../../manifest/uses.js";
import { counted } from "../../../result/counted.js";
import type { Finding } from "../../../result/schema.js";
import type { ContainerSummary } from "../engine/container-types.js";
import { nameOf } from "../inventory.js";
import type { DockerCheckContext } from "./containers.js";
import { runProjects, serviceContainers } from "./containers.js";

export async function projectDistinct(check: DockerCheckContext): Promise<Finding> {
  if (!launchesContainers(check.context.loaded)) return skip("the launch starts no container");
  const { place, loaded } = check.context;
  const containers = await serviceContainers(check);
  const projects = [...new Set([...runProjects(check), ...projectsOf(containers)])];
  const { first, watched } = check.watch();
  const live = projects.find(
    (project) => watched.projects.includes(project) || project === loaded.manifest.live?.project,
  );
  if (live) return fail(`the launch used project ${live}, which is the live stack's`);
  const foreign = [
    ...first.containers.filter(({ project }) => projects.includes(project)).map(({ name }) => name),
    ...containers.filter(({ Labels }) => (Labels[SLOT_LABEL] ?? place.slot) !== place.slot).map(nameOf),
  ];
  if (foreign.length > 0) return fail(`project ${projects.join(", ")} also holds another owner's ${listed(foreign)}`);
  if (containers.length === 0) return skip(`the launch started no container in project ${projects.join(", ")}`);
  const used = projectsOf(containers);
  const where = used.length > 0 ? `project ${used.join(", ")}, which was empty before` : "no Compose project";
  return pass(`the run has ${counted(containers.length, "container")} in ${where}`);
}

export async function projectNameMatches(written: string, check: DockerCheckContext): Promise<Finding> {
  const pattern = renderText(written, check.context.scope);
  const observed = projectsOf(await serviceContainers(check));
  // Before launch and after removal there is only the name that the run means to use, or used.
  const launched = check.phase !== "setup" && check.phase !== "teardown";
  if (launched && observed.length === 0) return fail(`no container is in project ${runProjects(check).join(", ")}`);
  const named =
    check.phase === "setup" && check.facts.plan ? [check.facts.plan.project] : runProjects(check).slice(0, 1);
  return nameMatches("project", observed.length > 0 ? observed : named, pattern);
}

function projectsOf(containers: ContainerSummary[]): string[] {
  return [...new Set(containers.flatMap(({ Labels }) => Labels[COMPOSE_PROJECT] ?? []))];
}
