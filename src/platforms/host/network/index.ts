import type { RunContext } from "../../../context.js";
import { Failure } from "../../../errors.js";
import type { Program } from "../../../host/programs.js";
import type { Guard } from "../../guard.js";
import { copyRoutes, type DeniedPort, deniedPorts, type PortRoutes } from "../../routes.js";
import { listenMeans, portList } from "./listen.js";
import type { Means } from "./means.js";
import { containerEnclosure } from "./private/container.js";
import { PrivateNetwork } from "./private/means.js";
import { namespaceEnclosure } from "./private/namespace.js";
import { sandboxMeans } from "./sandbox.js";

/** In the order in which they are tried. */
const MEANS: Record<string, (context: RunContext) => Means> = {
  listen: listenMeans,
  namespace: (context) => new PrivateNetwork(context, namespaceEnclosure(context)),
  container: (context) => new PrivateNetwork(context, containerEnclosure(context)),
  sandbox: sandboxMeans,
};

const SETTING = "TESTENV_HOST_NETWORK";
/** Finding the live stack takes longer than a short command, so those that follow closely share one look. */
const LOOK_LASTS_MS = 500;

export function openNetworkGuard(context: RunContext): Guard {
  const forced = context.environment()[SETTING] || undefined;
  const all = Object.entries(MEANS)
    .filter(([name]) => name === (forced ?? name))
    .map(([name, make]) => ({ name, means: make(context) }));
  let warming: Promise<unknown> | undefined;
  let look: { denied: DeniedPort[]; until: number } | undefined;

  const currentRoutes = async (): Promise<PortRoutes> => {
    if (look === undefined || performance.now() > look.until)
      look = { denied: await deniedPorts(context), until: performance.now() + LOOK_LASTS_MS };
    return { ...copyRoutes(context), denied: look.denied };
  };

  /** Commands must find each other's listeners, so the run keeps to a private network once it has one. */
  const choose = async (routes: PortRoutes, attempt: (means: Means) => Promise<string | undefined>): Promise<Means> => {
    if (all.length === 0) {
      const help = `set it to ${Object.keys(MEANS).join(", ")} or none, or unset it`;
      throw new Failure(`${SETTING} is "${forced}", which names no means`, { help });
    }
    const obstacles: string[] = [];
    const inUse = all.filter(({ means }) => means.inUse?.());
    for (const { name, means } of new Set([...inUse, ...all])) {
      const obstacle = (await means.obstacle(routes)) ?? (await attempt(means));
      if (obstacle === undefined) return means;
      obstacles.push(`${name}: ${obstacle}`);
    }
    throw refusal(routes, obstacles, forced);
  };

  const wrap = async (program: Program): Promise<Program> => {
    if (forced === "none") return program;
    const routes = await currentRoutes();
    return (await choose(routes, (means) => means.open(routes))).wrap(program, routes);
  };

  return {
    wrap,
    async describe() {
      if (forced === "none") return `ports are not guarded (${SETTING}=none)`;
      const routes = await currentRoutes();
      if (routes.forwards.length + routes.denied.length === 0) return undefined;
      try {
        return (await choose(routes, async (means) => means.probe?.())).describe(routes);
      } catch (error) {
        if (error instanceof Failure) return `commands are refused: ${error.message}`;
        throw error;
      }
    },
    warmUp() {
      warming ??= wrap({ file: process.execPath, args: [], env: {} }).catch(() => {});
    },
    async sync() {
      await Promise.all(all.map(({ means }) => means.sync?.()));
    },
    async close() {
      await warming;
      await Promise.all(all.map(({ means }) => means.close()));
    },
  };
}

function refusal({ denied, forwards }: PortRoutes, obstacles: string[], forced: string | undefined): Failure {
  const ports = [...denied, ...forwards];
  const ways = [
    ...(forced ? [`unset ${SETTING}`] : []),
    "stop what listens there",
    `allow the port with share: ["host-port:${ports[0]?.port ?? "PORT"}"]`,
    "or write isolate: false beside the command's run",
  ];
  const what = `a command on the host cannot be kept to the copy on ${portList(ports)}`;
  return new Failure(`${what} (${obstacles.join("; ")})`, { help: ways.join(", ") });
}
