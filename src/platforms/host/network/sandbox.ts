import { setTimeout as sleep } from "node:timers/promises";
import type { RunContext } from "../../../context.js";
import type { Port, PortRoutes } from "../../routes.js";
import { liveDatabaseFolders } from "./databases.js";
import { heldPhrase, portList, Relays } from "./listen.js";
import { listenersOf, portsOfRuns } from "./listeners.js";
import type { Means } from "./means.js";
import { movedVariables, stackFolders } from "./variables.js";

const SANDBOX_EXEC = "/usr/bin/sandbox-exec";
const TURN_POLL_MS = 200;
/** A run that a command of the holder's started would wait for good. */
const TURN_TIMEOUT_MS = 30 * 60_000;

/**
 * For where no private network can be had. Variables name the copy's ports, free ports are listened on, and the rest
 * are denied by macOS's sandbox, which cannot redirect.
 */
export function sandboxMeans(context: RunContext): Means {
  const relays = new Relays();
  let probe: Promise<boolean> | undefined;
  let closed: Port[] = [];
  let readOnly: string[] = [];
  const canDeny = (): Promise<boolean> => {
    probe ??= sandboxWorks(context);
    return probe;
  };

  /** Without a sandbox: the ports that a command would reach and must not, and whether only other runs hold them. */
  const exposed = async ({
    forwards,
    denied,
  }: PortRoutes): Promise<{ phrase: string; passing: boolean } | undefined> => {
    const held = await relays.heldByOthers([...denied, ...forwards]);
    if (held[0] === undefined) return undefined;
    const ofRuns = portsOfRuns(await listenersOf());
    const lasting = (await relays.heldByOthers(held)).find(({ port }) => !ofRuns.has(port));
    if (!lasting) return { phrase: `another run listens on ${portList(held)}`, passing: true };
    return { phrase: `${heldPhrase(lasting, denied)}, and sandbox-exec cannot deny it here`, passing: false };
  };

  const takeTurn = async (routes: PortRoutes): Promise<string | undefined> => {
    const deadline = performance.now() + TURN_TIMEOUT_MS;
    for (let told = false; ; ) {
      const found = await exposed(routes);
      if (found && (!found.passing || performance.now() > deadline)) return found.phrase;
      if (!found && (await relays.openFree(routes.forwards)).length === 0) return undefined;
      // Two runs that each kept a part would wait for each other.
      relays.close();
      if (found && !told) context.journal.emit("waiting", `waiting for its turn: ${found.phrase}`);
      told ||= found !== undefined;
      await sleep(TURN_POLL_MS * (1 + Math.random()), undefined, { signal: context.signal });
    }
  };

  return {
    describe({ forwards, denied }) {
      const moved = `variables that name ${portList(forwards)} get the copy's port, and the run listens where that is free`;
      const denies = process.platform === "darwin" && denied.length > 0 && `sandbox-exec denies ${portList(denied)}`;
      return [forwards.length > 0 && moved, denies].filter(Boolean).join("; ") || "no live port is open";
    },
    async obstacle(routes) {
      const found = (await canDeny()) ? undefined : await exposed(routes);
      return found?.passing ? undefined : found?.phrase;
    },
    async open(routes) {
      if (!(await canDeny())) return takeTurn(routes);
      await relays.openFree(routes.forwards);
      // A port that is not ours now may be anyone's by the time that the command dials it.
      closed = [...routes.denied, ...routes.forwards].filter((port) => !relays.has(port));
      readOnly = await liveDatabaseFolders(context);
      return undefined;
    },
    wrap(program, { forwards }) {
      const folders = [...stackFolders(context), program.cwd ?? process.cwd()];
      const moved = movedVariables(program.env, folders, forwards);
      // By this list `docker compose` in a script keeps the host's addresses out of containers' settings.
      const env = { ...program.env, ...moved, TESTENV_REDIRECTED: Object.keys(moved).join(",") };
      if (closed.length + readOnly.length === 0) return { ...program, env };
      const args = ["-p", sandboxProfile(closed, readOnly), program.file, ...program.args];
      return { ...program, env, file: SANDBOX_EXEC, args };
    },
    sync: () => relays.follow(context),
    close: async () => relays.close(),
  };
}

/**
 * A host can only be `localhost`, which is every address of this Mac, or `*`. `localhost` misses `::ffff:127.0.0.1`,
 * which is how Java and gRPC dial, so over IPv6 the port is denied on every host.
 */
export function sandboxProfile(ports: Port[], readOnly: string[] = []): string {
  const rules = ports.map(
    ({ port, protocol }) =>
      `(deny network-outbound (remote ${protocol}4 "localhost:${port}") (remote ${protocol}6 "*:${port}"))`,
  );
  const kept = readOnly.map((folder) => `(deny file-write* (subpath "${folder.replace(/["\\]/g, "\\$&")}"))`);
  // No setuid program starts in a sandbox, and runners use ps to find their children.
  const ps = '(allow process-exec (literal "/bin/ps") (with no-sandbox))';
  return ["(version 1)", "(allow default)", ps, ...new Set(rules), ...kept].join("\n");
}

/** It fails when testenv itself runs in a sandbox: they do not nest. */
async function sandboxWorks({ programs }: RunContext): Promise<boolean> {
  if (process.platform !== "darwin") return false;
  const profile = sandboxProfile((["tcp", "udp"] as const).map((protocol) => ({ port: 1, protocol })));
  const trial = programs.capture({ file: SANDBOX_EXEC, args: ["-p", profile, "/usr/bin/true"], env: {} });
  return trial.then(({ exitCode }) => exitCode === 0).catch(() => false);
}
