import { setTimeout as sleep } from "node:timers/promises";
import { accepts } from "../../host/ports.js";
import { placeholdersIn, portKey } from "../../manifest/placeholder.js";
import { Failure } from "../../manifest/problem.js";
import { sketchTarget } from "../../manifest/target.js";
import { targetsOf } from "../../manifest/uses.js";
import { attachProject, openProject } from "../containers/stack.js";
import type { RunContext } from "../context.js";
import { portsByKey } from "../layout.js";
import type { Layout, Stack } from "../provider.js";
import type { ResolvedCommand } from "./commands.js";
import { imagesOfProject } from "./images.js";
import type { Report } from "./report.js";

const LOOK_EVERY_MS = 25;

/** The stack that a launch left, in a Compose project or, with none, wherever its ports lead. */
export async function openStack(
  context: RunContext,
  project: string | undefined,
  report: Report,
  commands: ResolvedCommand[],
): Promise<Stack> {
  const { reported } = report;
  const stack =
    project === undefined
      ? portsOnly(context, { services: {}, reported })
      : await openProject(context, { provider: "provisioner", project, reported });
  const { layout } = stack;
  if (project !== undefined) layout.images = await imagesOfProject(context, project);
  for (const [name, { ports }] of Object.entries(layout.services)) {
    const written = commands.flatMap(({ model }) => model.services[name]?.ports ?? []).map(({ target }) => target);
    ports.sort((a, b) => written.indexOf(a.containerPort) - written.indexOf(b.containerPort));
  }
  // A lease stands unless a service of that name went and published another port.
  const published = portsByKey(layout);
  const taken = new Set(published.values());
  const leased = [...context.namedPorts].filter(([key, port]) => taken.has(port) || !published.has(key));
  layout.ports = { ...Object.fromEntries(leased), ...report.ports };
  return stack;
}

export async function attachStack(context: RunContext, layout: Layout): Promise<Stack> {
  return layout.project === undefined ? portsOnly(context, layout) : attachProject(context, layout);
}

function portsOnly(context: RunContext, layout: Layout): Stack {
  const nothing = async (): Promise<void> => {};
  return {
    layout,
    ready: ({ timeoutMs }) => awaitPorts(context, layout, timeoutMs),
    assertAlive: nothing,
    observe: async () => [],
    async *logs() {},
    exec: (service) =>
      Promise.reject(new Failure(`the provisioner started no Compose project, so there is no service ${service}`)),
    refresh: nothing,
    stop: nothing,
    detach() {},
  };
}

async function awaitPorts({ loaded, signal }: RunContext, { ports = {} }: Layout, timeoutMs: number): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  const requests = targetsOf(loaded.manifest).filter(
    ({ at }) => at[0] !== "live" && at[1] !== "live" && at[1] !== "teardown",
  );
  const keys = requests.flatMap(({ value }) => {
    const target = sketchTarget(value);
    const named = target?.kind === "named" ? [portKey(target.name, target.containerPort)] : [];
    return [...named, ...placeholdersIn(value).flatMap((it) => (it.kind === "port" ? [it.key] : []))];
  });
  for (const [key, port] of Object.entries(ports).filter(([name]) => keys.includes(name))) {
    while (!(await accepts({ host: "localhost", port }))) {
      if (performance.now() > deadline) {
        const help = `have the provisioner listen on $${key.toUpperCase()}_PORT, or print {"ports": {"${key}": PORT}}`;
        throw new Failure(`nothing listens on {${key}_port} (${port}) after ${timeoutMs / 1000} s`, { help });
      }
      await sleep(LOOK_EVERY_MS, undefined, { signal });
    }
  }
}
