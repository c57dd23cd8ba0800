import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { EvidenceStore } from "../../actions/evidence/store.js";
import { messageOf } from "../../errors.js";
import { filesMatching, isExclusion } from "../../host/glob.js";
import { suggest } from "../../manifest/nearest.js";
import { slug } from "../../manifest/slug.js";
import { fetchFiles } from "../../providers/files.js";
import type { Stack } from "../../providers/provider.js";
import { requireLaunchSecrets } from "../known-secrets.js";
import type { PhaseRun } from "./task.js";

const KILLED = 137;

/** Keeps `teardown.artifacts`: what services wrote as they stopped, which no action can see. */
export async function keepLastFiles({ session: { stack, queue }, context, result }: PhaseRun): Promise<void> {
  const wanted = context.loaded.manifest.phases.teardown?.artifacts;
  if (wanted === undefined || stack === undefined || context.signal.aborted) return;
  requireLaunchSecrets(context);
  const store = new EvidenceStore(context, queue?.evidence);
  const services = Object.keys(stack.layout.services);
  result.artifacts = [];
  for (const [service, written] of Object.entries(wanted)) {
    const warn = (why: string): void => context.journal.warn(`teardown.artifacts kept nothing of ${service}: ${why}`);
    if (!services.includes(service)) {
      warn(`the stack has no such service${suggest(service, services)}`);
      continue;
    }
    const globs = [written].flat().sort((a, b) => Number(isExclusion(a)) - Number(isExclusion(b)));
    const into = await mkdtemp(join(context.place.scratch, "fetched-"));
    try {
      await fetchFiles(stack, service, { globs, into });
    } catch (error) {
      warn(messageOf(error));
      continue;
    }
    const files = await filesMatching(into, ["**"]);
    if (files.length === 0) warn(`no file matches ${globs.join(", ")}${await whyUnwritten(stack, service)}`);
    for (const { path, name } of files) {
      const copy = await store.copy(`artifacts/teardown/${slug(service, 80)}/${name}`, path);
      if (copy) result.artifacts.push(copy);
    }
  }
}

async function whyUnwritten(stack: Stack, service: string): Promise<string> {
  const instances = await stack.observe(service);
  if (instances.some(({ status }) => status === "running"))
    return ". It was still running: for files that it writes on exit, set launch.compose.stopGrace";
  if (instances.some(({ exitCode }) => exitCode === KILLED))
    return ". It did not end by itself and was killed: its first process must handle SIGTERM, within stopGrace";
  return "";
}
