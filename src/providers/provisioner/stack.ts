import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { eventually } from "../../host/poll.js";
import { accepts } from "../../host/ports.js";
import type { ComposeModel } from "../../isolation/model.js";
import { formerPorts } from "../../isolation/publications.js";
import { placeholdersIn, portKey } from "../../manifest/placeholder.js";
import { sketchTarget } from "../../manifest/target.js";
import { targetsOf } from "../../manifest/uses.js";
import { attachProject, openProject } from "../../platforms/docker/containers/stack.js";
import type { Layout } from "../layout.js";
import { portsByKey } from "../layout.js";
import type { Stack } from "../provider.js";
import type { ResolvedCommand } from "./commands.js";
import { imagesOfProject } from "./images.js";
import type { Report } from "./report.js";
import { projectAsWritten } from "./written.js";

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
  if (project !== undefined) {
    const plain = commands.flatMap(({ model, written }) => (model.name === project && written) || []);
    const publishes = Object.values(layout.services).some(({ ports }) => ports.length > 0);
    const [images, scripted] = await Promise.all([
      imagesOfProject(context, project),
      plain.length === 0 && publishes ? projectAsWritten(context, project) : undefined,
    ]);
    layout.images = images;
    notePortsAsWritten(layout, scripted ? [scripted] : plain);
  }
  // A lease stands unless a service of that name went and published another port.
  const published = portsByKey(layout);
  const taken = new Set(published.values());
  const leased = [...context.namedPorts].filter(([key, port]) => taken.has(port) || !published.has(key));
  layout.ports = { ...Object.fromEntries(leased), ...report.ports };
  return stack;
}

/** Puts each service's ports in the files' order, with the host ports that the files give them. */
function notePortsAsWritten({ services }: Layout, models: ComposeModel[]): void {
  for (const [name, { ports }] of Object.entries(services)) {
    const written = models.flatMap((model) => model.services[name]?.ports ?? []);
    const targets = written.map(({ target }) => target);
    ports.sort((a, b) => targets.indexOf(a.containerPort) - targets.indexOf(b.containerPort));
    for (const port of ports) {
      const same = written.filter(
        ({ target, protocol = "tcp" }) => target === port.containerPort && protocol === port.protocol,
      );
      port.was = [...new Set(formerPorts({ was: same.flatMap(({ published }) => published ?? []) }))];
    }
  }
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
    const leftMs = deadline - performance.now();
    if (
      await eventually(() => accepts({ host: "localhost", port }), {
        pauseMs: LOOK_EVERY_MS,
        timeoutMs: leftMs,
        signal,
      })
    )
      continue;
    const help = `have the provisioner listen on $${key.toUpperCase()}_PORT, or print {"ports": {"${key}": PORT}}`;
    throw new Failure(`nothing listens on {${key}_port} (${port}) after ${timeoutMs / 1000} s`, { help });
  }
}
