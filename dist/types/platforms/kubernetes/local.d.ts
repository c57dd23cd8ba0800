import type { KubeContext } from "./kubeconfig.js";
/**
 * Why the context's cluster is not known to be on this machine; undefined when it is. Makes no call to it.
 * An address on loopback proves nothing, since a tunnel to any cluster has one.
 */
export declare function whyNotLocal({ clusterName, cluster, user }: KubeContext): string | undefined;
/** This machine's address on a network that the host is on too. */
export declare function addressFacing(host: string): string | undefined;
