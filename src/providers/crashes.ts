import type { RunInfo } from "../context.js";
import type { Crash, Stack } from "./provider.js";

/** As a shell reports an end by SIGINT, SIGKILL or SIGTERM, which someone has to send. */
export const SIGNAL_CODES = [130, 137, 143];

export function mayFail({ loaded }: RunInfo, service: string): boolean {
  return loaded.manifest.phases.launch?.mayFail?.includes(service) ?? false;
}

export function isJob({ loaded }: RunInfo, service: string): boolean {
  return loaded.manifest.phases.await_ready?.jobs?.includes(service) ?? false;
}

export async function crashesOf(stack: Stack): Promise<Crash[]> {
  if (stack.crashes) return stack.crashes();
  const found = Object.keys(stack.layout.services).map(async (service) => {
    const failed = (await stack.observe(service)).find(({ status, exitCode }) => status === "exited" && exitCode);
    return failed ? [{ service, how: `exited with code ${failed.exitCode}` }] : [];
  });
  return (await Promise.all(found)).flat();
}
