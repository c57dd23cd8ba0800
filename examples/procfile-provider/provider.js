// A provider for `launch: { procfile: Procfile }`. Each `NAME: COMMAND` line becomes a service on the host.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { open, readFile } from "node:fs/promises";
import { connect } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Failure, settingsOf } from "@horus/testenv";
import * as z from "zod/mini";

const at = ["phases", "launch", "procfile"];

/** @type {import("@horus/testenv").Provider<string>} */
export const procfileProvider = {
  name: "procfile",
  schema: z.string("must be the path of a Procfile"),
  capabilities: { containers: false, egress: false, hardening: false },

  async plan(context) {
    const file = resolve(context.place.workdir, settingsOf(procfileProvider, context.loaded));
    if (!existsSync(file)) throw new Failure(`there is no ${file}`, { at, help: "name the repo's Procfile" });
    const lines = [...(await readFile(file, "utf8")).matchAll(/^\uFEFF?([\w-]+):(.+)$/gm)];
    const launch = async () => {
      const layout = { services: {} };
      for (const [, name, command] of lines) layout.services[name] = await start(context, name, command);
      return stackOf(context, layout);
    };
    return { project: context.place.project, changes: [], refusals: [], separation: {}, ownProjects: [], launch };
  },

  attach: async (context, layout) => stackOf(context, layout),
};

/** State is kept in files, so that any process can attach. The scratch folder is removed with the run. */
const fileOf = (context, name, kind) => join(context.place.scratch, `procfile-${name}.${kind}`);

async function start(context, name, command) {
  const port = context.namedPorts.get(name) ?? (await context.ports.lease());
  const base = context.program({ run: "", env: { PORT: String(port) } });
  const args = ["-c", 'sh -c "$1"; echo $? >"$2.new"; mv "$2.new" "$2"', "sh", command, fileOf(context, name, "exit")];
  const log = await open(fileOf(context, name, "log"), "a");
  // The guards keep it off the live stack, and teardown ends whatever `programs` starts.
  const program = await context.guards.wrap({ ...base, args });
  const group = await context.programs.start(program, log.fd).finally(() => log.close());
  return { provider: "procfile", group, ports: [{ containerPort: port, protocol: "tcp", host: "127.0.0.1", port }] };
}

/** @returns {import("@horus/testenv").Stack} */
function stackOf(context, layout) {
  const { services } = layout;
  const stack = {
    layout,
    // By convention, only `web` listens.
    async ready({ timeoutMs }) {
      const deadline = Date.now() + timeoutMs;
      while (services.web && !(await accepts(services.web.ports[0]))) {
        await stack.assertAlive();
        if (Date.now() > deadline) throw new Failure("web did not listen on $PORT in time", { at, service: "web" });
        await sleep(25, undefined, { signal: context.signal });
      }
    },
    async assertAlive() {
      for (const service of Object.keys(services)) {
        const [{ exitCode }] = await stack.observe(service);
        if (exitCode) throw new Failure(`${service} exited with ${exitCode}`, { at, service });
      }
    },
    async observe(name) {
      if (!Object.hasOwn(services, name) || !existsSync(context.place.scratch)) return [];
      const identity = { id: String(services[name].group.pid), name, slot: context.place.slot };
      if (!existsSync(fileOf(context, name, "exit"))) return [{ ...identity, status: "running" }];
      return [{ ...identity, status: "exited", exitCode: Number(await readFile(fileOf(context, name, "exit"))) }];
    },
    async *logs(name, { tail } = {}) {
      const lines = (await readFile(fileOf(context, name, "log"), "utf8")).split(/(?<=\n)/);
      yield Buffer.from(lines.slice(tail === undefined ? 0 : Math.max(0, lines.length - tail)).join(""));
    },
    async exec(name, { argv: [file, ...args], env, cwd = "", collect, ...rest }) {
      if (!Object.hasOwn(services, name)) throw new Failure(`the Procfile has no process ${name}`, { at });
      if (collect) throw new Error("the procfile provider collects no files: run this command without `service`");
      const base = context.program({ run: "", env: { PORT: String(services[name].ports[0].port) } });
      const program = { ...rest, file, args, cwd: resolve(base.cwd, cwd), env: { ...base.env, ...env } };
      return context.programs.run(await context.guards.wrap({ signal: context.signal, ...program }));
    },
    // The processes read the repo's own files, and nothing here holds a stream or a timer.
    async refresh() {},
    async stop() {},
    detach() {},
  };
  return stack;
}

async function accepts({ host, port }) {
  const socket = connect(port, host);
  const accepted = await once(socket, "connect").catch(() => false);
  socket.destroy();
  return accepted !== false;
}
