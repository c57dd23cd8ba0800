import { Failure } from "../../../errors.js";
import type { Container } from "../engine/container-types.js";
import { replicaOf, serviceOf } from "./project.js";
import type { Watch } from "./watch.js";

/** A failure that reads "service db `happened`", with the last output of its health check. */
export function blame(container: Container, happened: string, help?: string): Failure {
  const last = container.State.Health?.Log?.at(-1);
  const output =
    last && last.ExitCode !== 0 ? `health check (exit ${last.ExitCode}): ${last.Output}`.trimEnd() : undefined;
  return new Failure(`${nameOf(container)} ${happened}`, { service: serviceOf(container), output, help });
}

export function blameExit(watch: Watch, container: Container, more = ""): Failure {
  if (!watch.ranOutOfMemory(container)) return blame(container, `exited with code ${container.State.ExitCode}${more}`);
  const { Memory } = container.HostConfig;
  const limit = Memory > 0 ? ` (its limit is ${Math.round(Memory / 2 ** 20)} MiB)` : "";
  const help = "raise its mem_limit, launch.hardening.memory or the profile's mem, or give the engine more memory";
  return blame(container, `ran out of memory${limit} and was killed`, help);
}

export function nameOf(container: Container): string {
  const replica = replicaOf(container);
  return `service ${serviceOf(container)}${replica > 1 ? ` (replica ${replica})` : ""}`;
}
