import { UnreachableError } from "../../errors.js";
/** A context, and where it is written. */
export interface ContextName {
    /** Empty for the current one. */
    context: string;
    /** KUBECONFIG, with absolute paths. Empty for the default file. */
    kubeconfig: string;
}
/** A context, as kubectl reads it. */
export interface KubeContext {
    name: string;
    namespace?: string;
    clusterName: string;
    cluster: {
        server: string;
        "proxy-url"?: string;
        extensions?: {
            extension?: {
                provider?: string;
            };
        }[];
    };
    user: Record<string, unknown>;
}
export declare class NoContextError extends UnreachableError {
}
export declare function kubeconfigOf({ KUBECONFIG }: NodeJS.ProcessEnv): string;
/** Reads files and calls no cluster. Certificates and credentials are left out unless `whole` is set. */
export declare function readContext({ context, kubeconfig }: ContextName, env: NodeJS.ProcessEnv, { whole }?: {
    whole?: boolean | undefined;
}): Promise<KubeContext>;
