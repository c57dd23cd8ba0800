import { closeSync, openSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { HostContext } from "../../../../context.js";
import { endGroups } from "../../../../host/groups.js";
import { findProcess } from "../../../../host/process-table.js";
import { type Program, Programs } from "../../../../host/programs.js";
import { type Enclosure, findTools, networkProgram, toolEnvironment } from "./enclosure.js";
import { setupArguments } from "./setup.js";

/** Commands join it by `nsenter`, and so stay our own children. Root needs no user namespace. */
export function namespaceEnclosure(context: HostContext): Enclosure {
  const found = findTools(context, "nsenter");
  const tools = found as Exclude<typeof found, string>;
  const isRoot = process.getuid?.() === 0;
  const setUp = async (hostsFile: string, hidden: string[], then: string[]): Promise<Program> => {
    const user = isRoot ? [] : ["--user", "--map-current-user", "--keep-caps"];
    const args = [...user, ...(await setupArguments(tools, hostsFile, hidden)), ...then];
    return { file: tools.unshare, args, env: toolEnvironment(context), cwd: "/" };
  };
  return {
    name: "a network namespace",
    spawns: false,
    obstacle: async () => (typeof found === "string" ? found : undefined),
    async probe() {
      const program = await setUp("/etc/hosts", [], ["true"]);
      const env = { ...program.env, XTABLES_LOCKFILE: "/dev/null" };
      const { exitCode, stderr } = await new Programs().capture({ ...program, env });
      return exitCode === 0 ? undefined : stderr.trim();
    },
    async start(folder, hidden) {
      const program = await setUp(join(folder, "hosts"), hidden, networkProgram("agent", folder));
      const logFile = join(folder, "agent.log");
      const log = openSync(logFile, "w");
      const group = await context.programs.start(program, log).finally(() => closeSync(log));
      return {
        lastWords: async () => (findProcess(group.pid)?.zombie === false ? undefined : readFileSync(logFile, "utf8")),
        remove: () => endGroups([group]),
      };
    },
    wrap(program, _, agent) {
      const join = [
        `--target=${agent.pid}`,
        ...(isRoot ? [] : ["--user", "--preserve-credentials"]),
        "--net",
        "--mount",
      ];
      // Joining a mount namespace resets the working directory, and nsenter's own --wd would lie outside it.
      const changeFolder = [tools.unshare, `--wd=${resolve(program.cwd ?? "")}`, "--"];
      return { ...program, file: tools.nsenter, args: [...join, ...changeFolder, program.file, ...program.args] };
    },
  };
}
