import type { PlatformContext } from "../../context.js";
import { type Api } from "./api.js";
/** The API with the rights of the run's identity, which end at its namespace. */
export declare function asIdentity(api: Api, namespace: string): Api;
/** The role `admin` cannot change the namespace itself, and so cannot lift its Pod Security level. */
export declare function createIdentity(api: Api, namespace: string): Promise<void>;
/**
 * Adds, in the namespace, all rights over these API groups and over what `admin` lacks of the core one. With RBAC among
 * them, any role can be made there. A user who lacks them cannot pass them on: then an object that needs one is refused.
 */
export declare function widenIdentity(api: Api, namespace: string, groups: string[]): Promise<void>;
/** The path of a kubeconfig with the run's identity and namespace, and none of the user's credentials. */
export declare function runKubeconfig(context: PlatformContext): Promise<string>;
export declare function kubeconfigText({ name, namespace, cluster, user, }: {
    name: string;
    namespace: string;
    cluster: object;
    user: object;
}): string;
