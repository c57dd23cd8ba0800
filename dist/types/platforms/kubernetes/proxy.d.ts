import type { ContextName } from "./kubeconfig.js";
export interface ApiProxy {
    socket: string;
    close(): Promise<void>;
}
/** kubectl, which knows the user's credentials and adds them to what it is sent. It makes no call of its own. */
export declare function startProxy({ context, kubeconfig }: ContextName, env: NodeJS.ProcessEnv): Promise<ApiProxy>;
