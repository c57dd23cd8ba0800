import { UsageError } from "../errors.js";
import type { ProviderOptions } from "../manifest/loaded.js";
import { Ledger, scratchPath } from "../ownership/record.js";
import { checkSlot } from "../run/paths.js";
import { attachTo, type DeployOptions, deployStack } from "./deploy.js";
import type { DeployedStack } from "./handle.js";

const SHARED = "TESTENV_SHARED_ENV";

/** A vitest global set-up that deploys one stack for all workers, which reach it with `attachStack()`. */
export function globalStack(options: DeployOptions): () => Promise<() => Promise<void>> {
  return async () => {
    const stack = await deployStack(options);
    // Workers start after global set-up, and inherit this.
    process.env[SHARED] = stack.env;
    return async () => {
      try {
        await stack[Symbol.asyncDispose]();
      } catch (error) {
        // vitest prints an error from global teardown, and would still exit with 0.
        process.exitCode = 1;
        throw error;
      }
    };
  };
}

/** The stack of `globalStack`, or another that is up on this machine. Disposing of the handle leaves it up. */
export async function attachStack(env = process.env[SHARED], options: ProviderOptions = {}): Promise<DeployedStack> {
  if (env === undefined) {
    throw new UsageError(
      "no stack is shared: list a file with `export default globalStack({ dir })` as vitest's globalSetup",
    );
  }
  const ledger = Ledger.open(scratchPath(checkSlot(env)));
  if (ledger === undefined) throw new UsageError(`the environment ${env} is not up`);
  return attachTo(ledger, options);
}
