import { connect } from "node:net";
import type { PublishedPort } from "../../../providers/layout.js";
import { Pace } from "../../containers/pace.js";
import type { Container } from "../engine/container-types.js";
import { blameExit } from "./blame.js";
import { ProcInspector } from "./inside.js";
import { isRunning } from "./project.js";
import type { Watch } from "./watch.js";

/** The engine's proxy accepts every connection, and hangs up well within this time when nothing is behind it. */
const HOLD_OPEN_MS = 750;
const CONNECT_TIMEOUT_MS = 3000;

/** Resolves when something behind the published port takes connections. `report` hears why not, each time. */
export async function answers(
  watch: Watch,
  known: Container,
  published: PublishedPort,
  report: (obstacle: string) => void,
): Promise<void> {
  const { containerPort, host, port } = published;
  const proc = new ProcInspector(watch.engine);
  const pace = new Pace();
  for await (const container of watch.follow(known, watch.signal, pace.restMs)) {
    if (watch.isOver(container)) throw blameExit(watch, container, ` before it answered on port ${containerPort}`);
    const inside = isRunning(container) ? await pace.time(proc.look(container, watch.signal)) : undefined;
    if (inside === undefined) continue;
    if (inside === "blind") {
      if (await staysOpen(published, HOLD_OPEN_MS)) return;
    } else if (inside.ports.has(containerPort)) {
      if (proc.isNear(container) || (await staysOpen(published, 0))) return;
      report(`it listens there, but ${host}:${port}, where that port is published, cannot be reached from here`);
    } else if (inside.privatePorts.has(containerPort)) {
      report("it listens on loopback only, which a published port cannot reach; make it listen on 0.0.0.0");
    } else report(inside.ports.size > 0 ? `it listens on ${[...inside.ports].join(", ")}` : "it listens on no port");
  }
}

/** Sends nothing, since the protocol is unknown. */
function staysOpen({ host, port }: PublishedPort, holdMs: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: CONNECT_TIMEOUT_MS });
    const end = (open: boolean): void => {
      resolve(open);
      socket.destroy();
    };
    socket.on("connect", () => (holdMs === 0 ? end(true) : socket.setTimeout(holdMs)));
    socket.on("timeout", () => end(!socket.connecting));
    socket.on("data", () => end(true));
    socket.on("error", () => end(false)).on("close", () => end(false));
  });
}
