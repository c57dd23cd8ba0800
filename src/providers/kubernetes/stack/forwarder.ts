import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { messageOf, UnreachableError } from "../../../errors.js";
import { poll } from "../../../host/poll.js";
import { reset } from "../../../platforms/host/network/splice.js";
import { type Cluster, Clusters, type Pin } from "../../../platforms/kubernetes/cluster.js";
import { pathIn } from "../../../platforms/kubernetes/names.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import { bestPod, isReady, portIn } from "../../../platforms/kubernetes/pods.js";
import { carry, dialPod } from "../../../platforms/kubernetes/tunnel.js";
import { isPodOf, loadInventory, type Member } from "./inventory.js";
import { LogArchive } from "./log-archive.js";
import { LogRecorder } from "./log-recorder.js";

/** How long a connection waits for a service that has no ready pod, as while its pod is replaced. */
const NO_POD = { pauseMs: 100, timeoutMs: 10_000 };
const ORPHANED_MS = 10_000;
/** Between two tries at a cluster that has stopped answering. */
const RECONNECTING = { pauseMs: 5000 };

export interface Forwarding {
  pin: Pin;
  namespace: string;
  routes: { port: number; service: string; target: number | string }[];
}

export function forwarderFiles(scratch: string): Record<"routes" | "process" | "listening" | "log", string> {
  const stem = join(scratch, "forwarder");
  return { routes: `${stem}.json`, process: `${stem}.pid`, listening: `${stem}.listening`, log: `${stem}.log` };
}

/** Carries each connection to a pod that the service has at that time, and keeps the recorder of logs going. */
export async function main([scratch = ""]: string[]): Promise<void> {
  const files = forwarderFiles(scratch);
  const { pin, namespace, routes }: Forwarding = JSON.parse(readFileSync(files.routes, "utf8"));
  const inventory = loadInventory(scratch);
  let clusters = new Clusters(process.env);
  let carried = 0;
  // The next call starts kubectl afresh, as is needed after a new login, unless that would cut connections off.
  const recover = async (used: Clusters, error: unknown): Promise<void> => {
    if (!(error instanceof UnreachableError) || used !== clusters || carried > 0) return;
    clusters = new Clusters(process.env);
    await used.close();
  };
  const record = async (recorder: LogRecorder): Promise<void> => {
    for await (const _ of poll(RECONNECTING)) {
      const used = clusters;
      try {
        await recorder.record(await used.reach(pin));
      } catch (error) {
        await recover(used, error);
      }
    }
  };
  const serve = async (client: Socket, member: Member, target: number | string): Promise<void> => {
    const used = clusters;
    try {
      const pod = await dial(await used.reach(pin), namespace, member, target);
      carried++;
      carry(
        client,
        pod.on("close", () => carried--),
      );
    } catch (error) {
      reset(client);
      await recover(used, error);
    }
  };
  try {
    for (const { port, service, target } of routes) {
      const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
        void serve(
          client.on("error", () => {}),
          inventory.members[service] as Member,
          target,
        );
      });
      await once(server.listen(port, "127.0.0.1"), "listening");
    }
    await Promise.all([clusters.reach(pin), import("ws")]);
    void record(new LogRecorder(namespace, inventory, new LogArchive(scratch)));
    writeFileSync(files.listening, "");
    // Once the temp folder has been wiped, no release knows of this process.
    setInterval(() => existsSync(files.routes) || process.exit(), ORPHANED_MS);
  } catch (error) {
    console.error(messageOf(error));
    process.exit(1);
  }
}

async function dial({ api }: Cluster, namespace: string, member: Member, target: number | string): Promise<Duplex> {
  const labelSelector = Object.entries(member.selector ?? {}).map(([key, value]) => `${key}=${value}`);
  let pod: Pod | undefined;
  for await (const _ of poll(NO_POD)) {
    const pods = await api.list<Pod>(pathIn(namespace, "pods"), { query: { labelSelector: labelSelector.join() } });
    pod = bestPod(pods.filter((it) => isPodOf(member, it)));
    // One that is unready and has been so for long is still worth asking, as a test of its health endpoint does.
    if (pod && (isReady(pod) || isUnreadyForLong(pod))) break;
  }
  const port = pod && portIn(pod, target);
  if (pod === undefined || port === undefined) throw new Error("no pod has that port");
  return dialPod(api, { namespace, pod: pod.metadata.name, port });
}

function isUnreadyForLong({ status }: Pod): boolean {
  const since = status.conditions?.find(({ type }) => type === "Ready")?.lastTransitionTime ?? "";
  return Date.now() - Date.parse(since) > NO_POD.timeoutMs;
}
