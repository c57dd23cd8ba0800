import type { RunContext } from "../../../context.js";
import { Failure } from "../../../errors.js";
import type { Program } from "../../../host/programs.js";
import type { Guard } from "../../guard.js";
import { copyRoutes, liveRoutes, type PortRoutes } from "../../routes.js";
import { heldByOtherRuns, listenMeans, portList } from "./listen.js";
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

/** What is wrong with this value of the setting, if anything. */
export function mistakeIn(forced: string | undefined): string | undefined {
  if (!forced || forced === "none" || Object.hasOwn(MEANS, forced)) return undefined;
  const help = `set it to ${Object.keys(MEANS).join(", ")} or none, or unset it`;
  return `${SETTING} is "${forced}", which names no means; ${help}`;
}

export function openNetworkGuard(context: RunContext): Guard {
  const forced = context.environment()[SETTING] || undefined;
  const all = Object.entries(MEANS)
    .filter(([name]) => name === (forced ?? name))
    .map(([name, make]) => ({ name, means: make(context) }));
  let warming: Promise<unknown> | undefined;
  let look: { live: Awaited<ReturnType<typeof liveRoutes>>; until: number } | undefined;
  /** What was in force for the last command. */
  let used: { means: Means; routes: PortRoutes } | undefined;
  let lapse = forced === "none" ? `ports are not guarded (${SETTING}=none)` : undefined;

  const currentRoutes = async (): Promise<PortRoutes> => {
    if (look === undefined || performance.now() > look.until)
      look = { live: await liveRoutes(context), until: performance.now() + LOOK_LASTS_MS };
    const { live } = look;
    const copy = copyRoutes(context);
    return { ...copy, ...live, denied: [...live.denied, ...(await heldByOtherRuns(context, copy.forwards))] };
  };

  /** Commands must find each other's listeners, so the run keeps to a private network once it has one. */
  const choose = async (routes: PortRoutes, attempt: (means: Means) => Promise<string | undefined>): Promise<Means> => {
    const mistake = mistakeIn(forced);
    if (mistake) throw new Failure(mistake);
    const obstacles: string[] = [];
    const inUse = all.filter(({ means }) => means.inUse?.());
    for (const { name, means } of new Set([...inUse, ...all])) {
      const obstacle = (await means.obstacle(routes)) ?? (await attempt(means));
      if (obstacle === undefined) return means;
      obstacles.push(`${name}: ${obstacle}`);
    }
    throw refusal(routes, obstacles, forced);
  };

  const open = async (): Promise<{ means: Means; routes: PortRoutes }> => {
    const routes = await currentRoutes();
    return { means: await choose(routes, (means) => means.open(routes)), routes };
  };

  return {
    async wrap(program: Program) {
      if (forced === "none") return program;
      const { means, routes } = await open().catch((error) => {
        if (error instanceof Failure) lapse = `a command was refused: ${error.message}`;
        throw error;
      });
      used = { means, routes };
      return means.wrap(program, routes);
    },
    lapse: () => lapse,
    async describe() {
      if (forced === "none") return lapse;
      // The last command's warnings come before its check.
      await used?.means.sync?.();
      const routes = used?.routes ?? (await currentRoutes());
      if (routes.forwards.length + routes.denied.length === 0) return undefined;
      try {
        return (used?.means ?? (await choose(routes, async (means) => means.probe?.()))).describe(routes);
      } catch (error) {
        if (error instanceof Failure) return `commands are refused: ${error.message}`;
        throw error;
      }
    },
    warmUp() {
      if (forced !== "none") warming ??= open().catch(() => {});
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
