import { isAbsolute } from "node:path";
import { UsageError } from "../errors.js";
import type { ProviderOptions } from "../manifest/loaded.js";
import { Ledger, scratchPath } from "../ownership/record.js";
import { checkSlot } from "../run/paths.js";
import { attachTo, type DeployOptions, deployStack } from "./deploy.js";
import type { DeployedStack } from "./handle.js";
import { serveStacks, workersStack } from "./per-worker.js";

const SHARED = "TESTENV_SHARED_ENV";

export interface GlobalOptions extends DeployOptions {
  /** Each worker gets a stack of its own, when it first asks. */
  perWorker?: boolean;
}

/** A vitest global set-up that deploys a stack for the workers, which reach it with `attachStack()`. */
export function globalStack({ perWorker, ...options }: GlobalOptions): () => Promise<() => Promise<void>> {
  return async () => {
    const stack = await (perWorker ? serveStacks(options) : deployStack(options));
    // Workers start after global set-up, and inherit this.
    process.env[SHARED] = "socket" in stack ? stack.socket : stack.env;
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
export async function attachStack(given?: string, options: ProviderOptions = {}): Promise<DeployedStack> {
  const shared = process.env[SHARED];
  const env = given ?? (shared && isAbsolute(shared) ? await workersStack(shared) : shared);
  if (env === undefined) {
    throw new UsageError(
      "no stack is shared: list a file with `export default globalStack({ dir })` as vitest's globalSetup",
    );
  }
  const ledger = Ledger.open(scratchPath(checkSlot(env)));
  if (ledger === undefined) throw new UsageError(`the environment ${env} is not up`);
  return attachTo(ledger, options);
}
