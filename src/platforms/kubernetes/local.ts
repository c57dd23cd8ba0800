import { readdirSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { basename } from "node:path";
import ipaddr from "ipaddr.js";
import { fromProcFile } from "../../host/process-table.js";
import type { KubeContext } from "./kubeconfig.js";

/** The names that tools which run a cluster on a developer's machine give their entry. */
const LOCAL_TOOL = /^(kind-.+|k3d-.+|docker-desktop|docker-for-desktop-cluster|rancher-desktop|colima(-.+)?|orbstack)$/;
const LOOPBACK = /^(127\.[\d.]+|::1|0\.0\.0\.0|localhost|kubernetes\.docker\.internal)$/;

/** Programs that are an API server, with their default port. */
const API_SERVERS: Record<string, number> = { "kube-apiserver": 6443, k3s: 6443, "k3s-server": 6443, kubelite: 16443 };

/**
 * Why the context's cluster is not known to be on this machine; undefined when it is. Makes no call to it.
 * An address on loopback proves nothing, since a tunnel to any cluster has one.
 */
export function whyNotLocal({ clusterName, cluster, user }: KubeContext): string | undefined {
  if (cluster["proxy-url"]) return "it is reached through a proxy";
  if (!URL.canParse(cluster.server)) return "its entry gives no address";
  const url = new URL(cluster.server);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const isHere = LOOPBACK.test(host) || interfaces().some(({ address }) => address === host);
  // These tools hand out a client certificate, and keep the API server out of sight in a container or a virtual machine.
  const hasCertificate = "client-certificate" in user || "client-certificate-data" in user;
  const isByTool =
    LOCAL_TOOL.test(clusterName) ||
    cluster.extensions?.some(({ extension }) => extension?.provider === "minikube.sigs.k8s.io");
  if (isByTool && hasCertificate && (isHere || addressFacing(host) !== undefined)) return undefined;
  if (!isHere) return `its server is ${cluster.server}`;
  if (isApiServerHere(Number(url.port || 443))) return undefined;
  return `no API server of this machine listens at ${cluster.server}, so that may be a tunnel`;
}

/** This machine's address on a network that the host is on too. */
export function addressFacing(host: string): string | undefined {
  if (!ipaddr.isValid(host)) return undefined;
  const wanted = ipaddr.parse(host);
  return interfaces().find(({ cidr }) => {
    const range = cidr === null ? undefined : ipaddr.parseCIDR(cidr);
    return range?.[0].kind() === wanted.kind() && wanted.match(range);
  })?.address;
}

function interfaces(): { address: string; cidr: string | null }[] {
  return Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
}

/** Whether the port's one listener belongs to an API server. Anyone may read what this reads. */
function isApiServerHere(port: number): boolean {
  if (process.platform !== "linux") return false;
  const own = socketsOn(port, "self");
  if (own.length !== 1) return false;
  // One in a container sees other sockets than we do.
  return readdirSync("/proc").some(
    (pid) => /^\d+$/.test(pid) && apiPort(pid) === port && socketsOn(port, pid)[0] === own[0],
  );
}

function apiPort(pid: string): number | undefined {
  const [program = "", ...args] = fromProcFile(pid, "cmdline").split(/[\0 ]/);
  const name = basename(program);
  if (!Object.hasOwn(API_SERVERS, name) || (name === "k3s" && args[0] !== "server")) return undefined;
  return Number(/--(?:secure|https-listen)-port[= ](\d+)/.exec(args.join(" "))?.[1] ?? API_SERVERS[name]);
}

/** The inodes of the sockets that listen on the port, in a process's network namespace. */
function socketsOn(port: number, pid: string): string[] {
  const hex = port.toString(16).toUpperCase().padStart(4, "0");
  const row = new RegExp(`^ *\\d+: \\w+:${hex} \\w+:0000 0A(?: +\\S+){5} +(\\d+)`, "gm");
  return [...(fromProcFile(pid, "net/tcp") + fromProcFile(pid, "net/tcp6")).matchAll(row)].map(
    ([, inode = ""]) => inode,
  );
}
