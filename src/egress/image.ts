/** An image with Node, in which testenv runs its own scripts. */
export function gateImage(env: NodeJS.ProcessEnv): string {
  return env.TESTENV_GATE_IMAGE || "node:22-alpine";
}
