import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { PlatformContext } from "../../../../context.js";
import { ROLE_LABEL } from "../../../../isolation/labels.js";
import { engineOf, optionalEngine, recordEngineUse } from "../../../docker/connection.js";
import type { ContainerRequest } from "../../../docker/engine/container-types.js";
import { EMPTY_TAR } from "../../../docker/engine/images.js";
import { isDesktop, ownEndpoint } from "../../../docker/engine/location.js";
import { type Enclosure, findTools, networkProgram, toolEnvironment } from "./enclosure.js";
import { LAUNCHER } from "./launcher.js";
import { setupArguments } from "./setup.js";

/** The engine would make those that are missing, in the host's own /etc. */
const ENGINE_FILES = ["/etc/hosts", "/etc/hostname", "/etc/resolv.conf"];

/**
 * For where an ordinary user may make no namespace. The container has the host's folders at their own paths, and its
 * processes. It sets the network up as root, and then becomes the caller.
 */
export function containerEnclosure(context: PlatformContext): Enclosure {
  const found = findTools(context, "setpriv");
  const tools = found as Exclude<typeof found, string>;
  return {
    name: "a container",
    spawns: true,
    obstacle: async () => (typeof found === "string" ? found : engineObstacle(context)),
    async start(folder, hidden) {
      const engine = await engineOf(context);
      const name = `testenv-network-${randomBytes(6).toString("hex")}`;
      const labels = { ...context.labels, [ROLE_LABEL]: "network" };
      const remove = (): Promise<void> => engine.containers.remove(name).then(() => engine.images.remove(name));
      recordEngineUse(context.ledger);
      const [setup] = await Promise.all([
        setupArguments(tools, join(folder, "hosts"), hidden),
        engine.images.import(name, EMPTY_TAR, { labels }),
      ]);
      const caller = [
        `--reuid=${process.getuid?.()}`,
        `--regid=${process.getgid?.()}`,
        `--groups=${process.getgroups?.()}`,
      ];
      const Cmd = [tools.unshare, ...setup, tools.setpriv, ...caller, ...networkProgram("agent", folder), "--spawn"];
      const variables = { ...toolEnvironment(context), XTABLES_LOCKFILE: "/xtables.lock" };
      const Env = Object.entries(variables).map((pair) => pair.join("="));
      try {
        await engine.containers.create({ Image: name, Labels: labels, Cmd, Env, HostConfig: likeTheHost() }, { name });
        await engine.containers.start(name);
      } catch (error) {
        await remove();
        throw error;
      }
      let nextLook = 0;
      const lastWords = async (): Promise<string | undefined> => {
        if (performance.now() < nextLook) return undefined;
        nextLook = performance.now() + 200;
        if ((await engine.containers.inspect(name)).State.Running) return undefined;
        let text = "";
        for await (const { data } of engine.containers.logs(name)) text += data;
        return text;
      };
      return { lastWords, remove };
    },
    wrap(program, folder) {
      return { ...program, file: "/bin/sh", args: ["-c", LAUNCHER, "sh", folder, program.file, ...program.args] };
    },
  };
}

async function engineObstacle(context: PlatformContext): Promise<string | undefined> {
  const engine = await optionalEngine(context);
  if (!engine) return "no engine answers";
  if (engine.endpoint.remoteHost || (await isDesktop(engine))) return "the engine is on another machine";
  if (existsSync("/.dockerenv") && (await ownEndpoint(engine))) return "testenv itself runs in a container";
  if ((await engine.info()).SecurityOptions?.includes("name=rootless")) return "the engine is rootless";
  const missing = ENGINE_FILES.find((path) => !existsSync(path));
  return missing && `it needs ${missing}`;
}

/** A command must be able to do what it could on the host: start Chromium's sandbox, open a device, signal a process. */
function likeTheHost(): ContainerRequest["HostConfig"] {
  const folders = readdirSync("/")
    .filter((name) => name !== "proc" && name !== "lost+found")
    .map((name) => `/${name}`)
    .filter((path) => existsSync(path) && statSync(path).isDirectory());
  const [, soft, hard] = /^Max open files +(\d+) +(\d+)/m.exec(readFileSync("/proc/self/limits", "utf8")) ?? [];
  const config = {
    Mounts: [...folders, ...ENGINE_FILES].map((path) => ({ Type: "bind", Source: path, Target: path })),
    NetworkMode: "none",
    PidMode: "host",
    IpcMode: "host",
    UTSMode: "host",
    UsernsMode: "host",
    CgroupnsMode: "host",
    CapAdd: ["NET_ADMIN", "SYS_ADMIN"],
    SecurityOpt: ["seccomp=unconfined", "apparmor=unconfined", "label=disable"],
    MaskedPaths: [],
    ReadonlyPaths: [],
    DeviceCgroupRules: ["a *:* rwm"],
    Ulimits: soft ? [{ Name: "nofile", Soft: Number(soft), Hard: Number(hard) }] : [],
    LogConfig: { Type: "json-file" },
  };
  return config;
}
