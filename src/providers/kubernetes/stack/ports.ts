import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { RunContext } from "../../../context.js";
import { bundledFile } from "../../../host/bundle.js";
import type { Group } from "../../../host/groups.js";
import { poll } from "../../../host/poll.js";
import { findProcess } from "../../../host/process-table.js";
import { portKey } from "../../../manifest/uses.js";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import { namespaceOf } from "../../../platforms/kubernetes/names.js";
import type { Layout, PublishedPort } from "../../layout.js";
import { kubernetes } from "../declaration.js";
import type { Prepared } from "../prepare.js";
import { type Forwarding, forwarderFiles } from "./forwarder.js";
import type { Inventory } from "./inventory.js";

const FIRST_UNPRIVILEGED_PORT = 1024;
const START_MS = 60_000;

/** Gives each port of each service one on loopback, and writes that down for the forwarder. */
export async function layOut(
  context: RunContext,
  { pin }: Cluster,
  { members }: Inventory,
  nodePorts: Prepared["nodePorts"],
): Promise<Layout> {
  const { namedPorts, place } = context;
  const namespace = namespaceOf(place);
  const forwarding: Forwarding = { pin, namespace, routes: [] };
  const named: Record<string, number> = {};
  const services: Layout["services"] = {};
  const numbers = Object.values(members).flatMap(({ selector, ports, workloads }) =>
    selector ? ports.map(({ port }) => ({ port, leadsTo: String(workloads) })) : [],
  );
  for (const [service, member] of Object.entries(members)) {
    const ports: PublishedPort[] = [];
    for (const [index, { port: containerPort, target }] of member.ports.entries()) {
      const keys = [portKey(service, containerPort), ...(index === 0 ? [portKey(service)] : [])];
      const given = keys
        .filter((key) => namedPorts.has(key))
        .map((key) => [key, namedPorts.get(key) as number] as const);
      Object.assign(named, Object.fromEntries(given));
      const port = given[0]?.[1] ?? (await context.ports.lease(keys[0]));
      for (const each of new Set([port, ...given.map(([, number]) => number)]))
        forwarding.routes.push({ port: each, service, target });
      // Where `kubectl port-forward` would have it, and so where a test suite's settings look for it.
      const isCustomary =
        member.selector !== undefined &&
        containerPort >= FIRST_UNPRIVILEGED_PORT &&
        numbers.every((it) => it.port !== containerPort || it.leadsTo === String(member.workloads)) &&
        nodePorts.every((it) => it.nodePort !== containerPort);
      const onNode = nodePorts.filter((it) => it.service === service && it.port === containerPort);
      const was = [...(isCustomary ? [containerPort] : []), ...onNode.map(({ nodePort }) => nodePort)];
      ports.push({ containerPort, protocol: "tcp", host: "127.0.0.1", port, was });
    }
    services[service] = { provider: kubernetes.name, ports };
  }
  writeFileSync(forwarderFiles(place.scratch).routes, JSON.stringify(forwarding));
  return { project: namespace, services, ports: named };
}

/** It is a process of its own, so that it serves a kept stack, and a test that blocks this one. Release ends it. */
export async function startForwarder({ place, programs, environment }: RunContext): Promise<void> {
  const files = forwarderFiles(place.scratch);
  if (isAlive(files.process)) return;
  rmSync(files.listening, { force: true });
  const log = openSync(files.log, "w");
  try {
    const args = [bundledFile("index.js"), "__forward", place.scratch];
    const env = { ...environment(), TMPDIR: dirname(place.scratch) };
    const group = await programs.start({ file: process.execPath, args, env, cwd: "/" }, log);
    writeFileSync(files.process, JSON.stringify(group));
  } finally {
    closeSync(log);
  }
}

export async function awaitForwarder(context: RunContext): Promise<void> {
  const files = forwarderFiles(context.place.scratch);
  if (!existsSync(files.process) || existsSync(files.listening)) await startForwarder(context);
  for await (const _ of poll({ pauseMs: 10, timeoutMs: START_MS, signal: context.signal })) {
    if (existsSync(files.listening)) return;
    if (!isAlive(files.process)) break;
  }
  throw new Error(`cannot forward the stack's ports: ${readFileSync(files.log, "utf8").trim()}`);
}

function isAlive(file: string): boolean {
  if (!existsSync(file)) return false;
  const group: Group = JSON.parse(readFileSync(file, "utf8"));
  const found = findProcess(group.pid);
  return found?.startTime === group.startTime && !found.zombie;
}
