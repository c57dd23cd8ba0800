import { delimiter } from "node:path";
import type { RunInfo } from "../../../../context.js";
import { bundledFile } from "../../../../host/bundle.js";
import { findProgram, type Program } from "../../../../host/programs.js";
import type { AgentHello } from "./protocol.js";
import type { Tools } from "./setup.js";

/** What holds a private network: a namespace of our own making, or a container. */
export interface Enclosure {
  /** Such as `a network namespace`. */
  name: string;
  /** Whether its agent starts the commands. */
  spawns: boolean;
  obstacle(): Promise<string | undefined>;
  /** Finds out what only trying shows, and leaves nothing. */
  probe?(): Promise<string | undefined>;
  /** Starts the agent for the network's folder. Commands find the `hidden` folders empty. */
  start(folder: string, hidden: string[]): Promise<StartedAgent>;
  wrap(program: Program, folder: string, agent: AgentHello): Program;
}

export interface StartedAgent {
  /** What it printed, once it has ended. */
  lastWords(): Promise<string | undefined>;
  remove(): Promise<unknown>;
}

export function networkProgram(role: "relay" | "agent", folder: string): string[] {
  return [process.execPath, bundledFile("network/index.js"), role, folder];
}

/** For our own programs: no secrets and no `NODE_OPTIONS`. An ordinary user's PATH often lacks sbin. */
export function toolEnvironment(context: RunInfo): Record<string, string> {
  const { PATH, LD_LIBRARY_PATH } = context.environment();
  return {
    PATH: [PATH ?? [], "/usr/sbin", "/sbin", "/usr/bin", "/bin"].flat().join(delimiter),
    ...(LD_LIBRARY_PATH && { LD_LIBRARY_PATH }),
    // The lock of legacy iptables, in /run, is root's.
    XTABLES_LOCKFILE: `${context.place.scratch}/xtables.lock`,
  };
}

/** The paths of the tools that every private network needs and of one more, or an obstacle. */
export function findTools<Name extends string>(context: RunInfo, more: Name): (Tools & Record<Name, string>) | string {
  if (process.platform !== "linux") return "it needs Linux";
  const env = toolEnvironment(context);
  const find = (file: string): string | undefined => findProgram({ file, env });
  const firewall = find("iptables-restore") ?? find("nft");
  const found = { unshare: find("unshare"), ip: find("ip"), [more]: find(more), firewall };
  const missing = Object.entries(found).flatMap(([name, path]) =>
    path ? [] : name.replace("firewall", "iptables or nft"),
  );
  return missing.length > 0 ? `it needs ${missing.join(" and ")}` : (found as Tools & Record<Name, string>);
}
