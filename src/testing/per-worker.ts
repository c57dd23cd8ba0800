import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { messageOf, UsageError } from "../errors.js";
import { allSettledOrThrow } from "../host/settle.js";
import { startsOneAtATime } from "../manifest/uses.js";
import { scratchPath, shortcutTo } from "../ownership/record.js";
import { loadOrInfer } from "../run/infer.js";
import { type DeployOptions, deployStack } from "./deploy.js";
import type { DeployedStack } from "./handle.js";

/**
 * Deploys a stack for each worker that asks at the socket. They belong to this process, since a worker's ends with its
 * test file, and so the watchdog removes them if the runner is killed.
 */
export async function serveStacks(options: DeployOptions): Promise<{ socket: string } & AsyncDisposable> {
  if (options.env !== undefined)
    throw new UsageError("env names one stack, and perWorker asks for several: leave one out");
  const takeTurns = startsOneAtATime(loadOrInfer(options.dir, options).manifest);
  const first = await deployStack(options);
  const stacks = new Map<string, Promise<DeployedStack>>();
  const deploy = async (): Promise<DeployedStack> => {
    if (takeTurns) await Promise.allSettled(stacks.values());
    return deployStack(options);
  };
  const stackOf = (worker: string): Promise<DeployedStack> => {
    const stack = stacks.get(worker) ?? (stacks.size === 0 ? Promise.resolve(first) : deploy());
    stacks.set(worker, stack);
    return stack;
  };
  const server = createServer((client) => {
    client.on("error", () => {});
    client.once("data", async (worker) => {
      const answer = await stackOf(String(worker)).then(
        ({ env }) => ({ env }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      client.end(JSON.stringify(answer));
    });
  });
  const socket = join(shortcutTo(scratchPath(first.env)), "workers.sock");
  await once(server.listen(socket).unref(), "listening");
  return {
    socket,
    async [Symbol.asyncDispose]() {
      server.close();
      // A deploy that failed has left nothing, and its worker has been told.
      const others = [...stacks.values()].slice(1).map((stack) => stack.catch(() => undefined));
      await allSettledOrThrow([first, ...others].map(async (stack) => (await stack)?.destroy()));
    },
  };
}

/** The name of this worker's environment, once it is up. */
export async function workersStack(socket: string): Promise<string> {
  const worker = process.env.VITEST_POOL_ID;
  if (!worker) throw new UsageError("with perWorker, attachStack() must be called in one of vitest's workers");
  const client = connect(socket);
  client.write(worker);
  const answer = (await json(client)) as { env: string } | { error: string };
  if ("error" in answer) throw new Error(answer.error);
  return answer.env;
}
