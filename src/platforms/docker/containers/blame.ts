import { Failure } from "../../../errors.js";
import type { Container } from "../engine/container-types.js";
import { replicaOf, serviceOf } from "./project.js";
import type { Watch } from "./watch.js";

/** The container has ended, or keeps doing so. */
export class ExitFailure extends Failure {}

/** A failure that reads "service db `happened`", with the last output of its health check. */
export function blame(container: Container, happened: string, help?: string): Failure {
  const last = container.State.Health?.Log?.at(-1);
  const output =
    last && last.ExitCode !== 0 ? `health check (exit ${last.ExitCode}): ${last.Output}`.trimEnd() : undefined;
  return new Failure(`${nameOf(container)} ${happened}`, { service: serviceOf(container), output, help });
}

export function blameExit(watch: Watch, container: Container, more = ""): Failure {
  const starved = watch.ranOutOfMemory(container);
  const help = "raise its mem_limit, launch.hardening.memory or the profile's mem, or give the engine more memory";
  const { message, blame: details } = starved
    ? blame(container, outOfMemory(watch, container), help)
    : blame(container, `exited with code ${container.State.ExitCode}${more}`);
  return new ExitFailure(message, details);
}

export function outOfMemory({ engine }: Watch, { HostConfig: { Memory } }: Container): string {
  return `${engine.podman?.hides.outOfMemory ? "probably " : ""}ran out of memory${Memory > 0 ? ` (its limit is ${Math.round(Memory / 2 ** 20)} MiB)` : ""} and was killed`;
}

export function nameOf(container: Container): string {
  const replica = replicaOf(container);
  return `service ${serviceOf(container)}${replica > 1 ? ` (replica ${replica})` : ""}`;
}
