import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { RunContext } from "../../context.js";
import { markLine, newMark } from "../../host/groups.js";
import { realPath } from "../../host/paths.js";
import { portKey } from "../../manifest/uses.js";
import type { Layout, ServiceLayout } from "../layout.js";
import type { Plan, Provider, Stack } from "../provider.js";
import { processes as declaration, type HostProcess } from "./declaration.js";
import { filesOf, oomKills, ProcessStack } from "./stack.js";

// The wrapper outlives the command, to write its exit code where any process that holds the stack can read it.
// For a restart it runs the command again, in the same guards, once the file $4 is gone.
const WRAPPER =
  'while :; do sh -c "$1"; code=$?; rm "$3" 2>/dev/null || break; while [ -e "$4" ]; do sleep 0.02; done; done; echo $code >"$2"';

export const processesProvider: Provider = {
  ...declaration,
  plan,
  attach: async (context, layout) => new ProcessStack(context, layout),
};

async function plan(context: RunContext): Promise<Plan> {
  const { loaded, namedPorts, place } = context;
  const processes: { name: string; command: HostProcess; port: number }[] = [];
  for (const [name, command] of Object.entries(loaded.manifest.phases.launch?.processes ?? {})) {
    processes.push({
      name,
      command,
      port: namedPorts.get(portKey(name)) ?? (await context.ports.lease(portKey(name))),
    });
  }
  const leased = processes.map(({ name, port }) => `${port} for ${name}`).join(", ");

  return {
    project: place.project,
    changes: processes.map(({ name, port }) => ({ rule: "ports", service: name, message: `gets PORT=${port}` })),
    refusals: [],
    separation: { disjointPortSpace: { status: "pass", detail: `leased ports that nothing listened on: ${leased}` } },
    ownProjects: [],
    async sources() {
      return { mounted: processes.map(({ name }) => ({ service: name, path: realPath(place.workdir) })), builtIn: [] };
    },
    async launch(): Promise<Stack> {
      // A process may be given a second port, as in `--metrics {metrics_port}`: every named port keeps its lease.
      const layout: Layout = { services: {}, ports: Object.fromEntries(namedPorts) };
      const variables: Record<string, string> = {};
      for (const { name, port } of processes) variables[`TESTENV_PORT_${portKey(name).toUpperCase()}`] = String(port);
      for (const { name, command, port } of processes) {
        layout.services[name] = await start(
          context,
          name,
          { ...command, env: { ...variables, PORT: String(port), ...command.env } },
          port,
        );
      }
      return new ProcessStack(context, layout);
    },
  };
}

async function start(context: RunContext, name: string, command: HostProcess, port: number): Promise<ServiceLayout> {
  const files = filesOf(context, name);
  const shell = context.program(command);
  const mark = newMark();
  const args = ["-c", markLine(mark) + WRAPPER, "sh", shell.args[1] ?? "", files.exitCode, files.again, files.hold];
  const program = await context.guards.wrap({ ...shell, args }, command);
  mkdirSync(dirname(files.log), { recursive: true });
  writeFileSync(files.oomKills, oomKills());
  const log = openSync(files.log, "a");
  try {
    const group = await context.programs.start(program, log, mark);
    context.journal.emit("service.start", `${name} started`, { payload: { service: name } });
    return { provider: "processes", group, ports: [{ containerPort: port, protocol: "tcp", host: "127.0.0.1", port }] };
  } finally {
    closeSync(log);
  }
}
