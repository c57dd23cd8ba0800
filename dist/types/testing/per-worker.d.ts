import { type DeployOptions } from "./deploy.js";
/**
 * Deploys a stack for each worker that asks at the socket. They belong to this process, since a worker's ends with its
 * test file, and so the watchdog removes them if the runner is killed.
 */
export declare function serveStacks(options: DeployOptions): Promise<{
    socket: string;
} & AsyncDisposable>;
/** The name of this worker's environment, once it is up. */
export declare function workersStack(socket: string): Promise<string>;
