import { isIP } from "node:net";
import type { PlatformContext } from "../../context.js";
import { gateImage } from "../../egress/image.js";
import { Failure } from "../../errors.js";
import { ROLE_LABEL } from "../../isolation/labels.js";
import type { Cluster } from "./cluster.js";
import { Mirror } from "./mirror.js";
import { namespaceOf, pathIn } from "./names.js";
import type { Pod } from "./objects.js";

const PROBE_TIMEOUT_MS = 180_000;
const CANNOT_START = /ErrImage|ImagePull|InvalidImageName|CreateContainer/;

/** Dials the API server, which every pod is told of, and leaves what it found as the container's last message. */
const PROBE = `
const end = (reached) => {
  const found = { reached, nameServers: require("dns").getServers() };
  require("fs").writeFileSync("/dev/termination-log", JSON.stringify(found));
  process.exit();
};
const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
require("net").connect(port, host, () => end(true)).on("error", () => end(false));
setTimeout(end, process.argv[1], false);`;

interface Found {
  reached: boolean;
  nameServers: string[];
}

/**
 * Closes the namespace, and proves it. A cluster stores a NetworkPolicy whether or not anything enforces it, so one pod
 * shows that there is a route before the policy, and a second that there is none from the moment a pod starts.
 */
export async function encloseEgress(context: PlatformContext, cluster: Cluster): Promise<void> {
  const namespace = namespaceOf(context.place);
  const refusal = (why: string): Failure =>
    new Failure(`launch.egress cannot be enforced on this cluster: ${why}`, {
      at: ["phases", "launch", "egress"],
      help: "use a cluster whose network plugin enforces NetworkPolicy, such as Calico or Cilium, or remove launch.egress",
    });
  const before = await probe(context, cluster, "open", 10_000);
  if (!before.reached)
    throw refusal("a pod does not reach the API server even without a policy, so no probe can prove one");

  const nameServers = before.nameServers.map((address) => ({
    ipBlock: { cidr: `${address}/${isIP(address) === 6 ? 128 : 32}` },
  }));
  const system = { namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "kube-system" } } };
  const dns = { to: [system, ...nameServers], ports: ["UDP", "TCP"].map((protocol) => ({ protocol, port: 53 })) };
  await cluster.api.create(pathIn(namespace, "networkpolicies", "networking.k8s.io/v1"), {
    metadata: { name: "testenv-egress" },
    spec: { podSelector: {}, policyTypes: ["Egress"], egress: [{ to: [{ podSelector: {} }] }, dns] },
  });

  // Long enough for the first packet to be sent again.
  const after = await probe(context, cluster, "closed", 1500);
  if (after.reached) throw refusal("under a NetworkPolicy that forbids it, a pod still reached the API server");
  context.journal.emit(
    "note",
    `egress: a probe in namespace ${namespace} had a route out before its NetworkPolicy, and none after`,
  );
}

async function probe(context: PlatformContext, cluster: Cluster, stage: string, waitMs: number): Promise<Found> {
  const pods = pathIn(namespaceOf(context.place), "pods");
  const name = `testenv-egress-${stage}`;
  const image = gateImage(context.environment());
  // What the strictest level of Pod Security and a quota ask for.
  const securityContext = {
    ...{ runAsNonRoot: true, runAsUser: 65_534, allowPrivilegeEscalation: false },
    ...{ capabilities: { drop: ["ALL"] }, seccompProfile: { type: "RuntimeDefault" } },
  };
  const resources = { requests: { cpu: "10m", memory: "32Mi" }, limits: { cpu: "1", memory: "128Mi" } };
  const container = {
    name: "probe",
    image,
    command: ["node", "-e", PROBE, String(waitMs)],
    securityContext,
    resources,
  };
  await cluster.api.create(pods, {
    metadata: { name, labels: { [ROLE_LABEL]: "probe" } },
    spec: { restartPolicy: "Never", automountServiceAccountToken: false, containers: [container] },
  });

  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, context.signal]);
  const failed = (why: string): Error =>
    new Error(
      `the probe of launch.egress did not run: ${why}. TESTENV_GATE_IMAGE names another image with Node than ${image}`,
    );
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Found>((resolve, reject) => {
      const onChange = ({ status }: Pod): void => {
        const { waiting, terminated } = status.containerStatuses?.[0]?.state ?? {};
        if (terminated?.exitCode === 0 && terminated.message) resolve(JSON.parse(terminated.message));
        else if (terminated) reject(failed(terminated.message || `it exited with code ${terminated.exitCode}`));
        else if (CANNOT_START.test(waiting?.reason ?? "")) reject(failed(`${waiting?.reason} (${waiting?.message})`));
      };
      timer = setTimeout(
        () => reject(failed(`its pod had not ended after ${PROBE_TIMEOUT_MS / 1000} s`)),
        PROBE_TIMEOUT_MS,
      );
      signal.addEventListener("abort", () => reject(signal.reason));
      const query = { fieldSelector: `metadata.name=${name}` };
      Mirror.open<Pod>(cluster, pods, { signal, query, onChange, onLost: reject }).catch(reject);
    });
  } finally {
    clearTimeout(timer);
    done.abort();
    await cluster.api.delete(`${pods}/${name}`, { query: { gracePeriodSeconds: 0 } });
  }
}
