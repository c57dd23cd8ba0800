import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { socketRows } from "../../../host/socket-table.js";
import { isLoopback, listenersAmong } from "../../host/network/listeners.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, EngineError } from "../engine/engine.js";

/** What a running container's /proc shows. */
export interface Inside {
  /** Its first process, past any wrapper: a shell that has not yet handed over, a supervisor, or the program itself. */
  first: "script" | "supervisor" | "program";
  /** That process's name. */
  program: string;
  /** TCP ports that other containers can reach. */
  ports: Set<number>;
  /** TCP ports on loopback only. */
  privatePorts: Set<number>;
  unixSocket: boolean;
  /** Whether it has an established TCP connection. */
  connected: boolean;
  /** Whether it still holds one that the other side has closed. */
  holdsClosed: boolean;
}

const SHELL = /^-?(ba|da|a|z|k)?sh$/;
/** Each runs one child, which may be a script. Where that child cannot be seen, it is taken for one. */
const WRAPPER = /^(docker-init|dumb-init|catatonit|tini.*|su|sudo|runuser|timeout)$/;
const SUPERVISOR = /init|^(s6-|runsv|runit|supervisor|systemd)/;
/** The engine's resolver listens on 127.0.0.11 in every container. */
const RESOLVER = "127.0.0.11";
/** They are read at once when the count of sockets changes. */
const TABLES_STALE_MS = 1000;
/** Looks fail for a moment as a container starts or ends, and for good where the engine refuses to exec. */
const BLIND_AFTER_MS = 3000;

/** `text` is the first process's command line, followed by the tables tcp, tcp6 and unix, as `cat` prints them. */
export function parseInside(text: string): Inside {
  const name = programOf(text);
  const first = SHELL.test(name) || WRAPPER.test(name) ? "script" : SUPERVISOR.test(name) ? "supervisor" : "program";
  const unixSocket = /^\w+: \w{8} \w{8} 00010000 /m.test(text);
  const rows = socketRows(text);
  const states = new Set(rows.map(({ state }) => state));
  const sockets = { unixSocket, connected: states.has("01"), holdsClosed: states.has("08") };
  const inside: Inside = { first, program: name, ports: new Set(), privatePorts: new Set(), ...sockets };
  for (const { address, port } of listenersAmong(rows, "tcp")) {
    if (address !== RESOLVER) (isLoopback(address) ? inside.privatePorts : inside.ports).add(port);
  }
  return inside;
}

/** A second one may be another program's. */
export function hasOneListenerAtMost({ ports, privatePorts, unixSocket }: Inside): boolean {
  return ports.size + privatePorts.size <= 1 && !unixSocket;
}

/** A server's port among those of its network, where a sidecar may listen too. */
export function ownPort(ports: Iterable<number>, usual: number): number {
  return [...ports].includes(usual) ? usual : Math.min(...ports);
}

/** Looks into one container: through this machine's /proc where it runs here, else by running `cat` in it. */
export class ProcInspector {
  private tables = { key: "", at: 0, text: "" };
  private hasCat = true;
  /** The process that tells what runs there: the first, or the child of a wrapper. */
  private main = { startedAt: "", pid: 1 };
  private failingSince: number | undefined;

  constructor(private readonly engine: Engine) {}

  /** Whether looking is nearly free. A pid from another machine or namespace may be anyone's, hence the id. */
  isNear({ Id, State }: Container): boolean {
    return this.engine.endpoint.host.startsWith("unix:") && readNow(`/proc/${State.Pid}/cgroup`).includes(Id);
  }

  /** `blind` when there is no way to look; undefined when only this look failed. */
  async look(container: Container, signal: AbortSignal): Promise<Inside | "blind" | undefined> {
    const text = this.isNear(container) ? await this.fromHost(container) : await this.byExec(container, signal);
    const seen = text.includes("local_address");
    this.failingSince = seen ? undefined : (this.failingSince ?? performance.now());
    if (this.failingSince === undefined) return parseInside(text);
    return this.hasCat && performance.now() - this.failingSince < BLIND_AFTER_MS ? undefined : "blind";
  }

  private async fromHost({ State: { Pid } }: Container): Promise<string> {
    const now = (file: string): string => readNow(`/proc/${Pid}/${file}`);
    // A TCP table takes the kernel a hundred times longer than its count of sockets.
    const key = `${Pid} ${(now("net/sockstat") + now("net/sockstat6")).match(/^TCP6?: inuse \d+/gm)}`;
    if (key !== this.tables.key || performance.now() - this.tables.at > TABLES_STALE_MS) {
      const read = (file: string): Promise<string> => readFile(`/proc/${Pid}/net/${file}`, "latin1").catch(() => "");
      this.tables = { key, at: performance.now(), text: (await Promise.all([read("tcp"), read("tcp6")])).join("") };
    }
    const command = commandOf(Pid);
    // Until it has started the container's program, the first process is the runtime's.
    return command === "" || /^\S*\0init\0$/.test(command) ? "" : command + this.tables.text + now("net/unix");
  }

  private async byExec({ Id, State }: Container, signal: AbortSignal): Promise<string> {
    if (!this.hasCat) return "";
    if (this.main.startedAt !== State.StartedAt) this.main = { startedAt: State.StartedAt, pid: 1 };
    const { pid } = this.main;
    const cat = async (...files: string[]): Promise<string> =>
      (await this.engine.execs.capture(Id, { argv: ["cat", ...files], signal })).output;
    try {
      const output = await cat(`/proc/${pid}/cmdline`, "/proc/net/tcp", "/proc/net/tcp6", "/proc/net/unix");
      if (WRAPPER.test(programOf(output))) this.main.pid = Number.parseInt(await cat(childrenFile(pid)), 10) || pid;
      this.hasCat = output.includes("local_address") || !/not found|no such file|permission denied/i.test(output);
      return output;
    } catch (error) {
      // The container has just stopped, which its events will tell.
      if (error instanceof EngineError) return "";
      throw error;
    }
  }
}

function programOf(commandLine: string): string {
  return basename(/^(?:cat: .*\n)*([^\0\s]*)/.exec(commandLine)?.[1] ?? "");
}

/** The command line of a process of this machine or, past any wrappers, of its first child. */
function commandOf(pid: number): string {
  const command = readNow(`/proc/${pid}/cmdline`);
  const child = WRAPPER.test(programOf(command)) && Number.parseInt(readNow(childrenFile(pid)), 10);
  return child ? commandOf(child) : command;
}

function childrenFile(pid: number): string {
  return `/proc/${pid}/task/${pid}/children`;
}

function readNow(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}
