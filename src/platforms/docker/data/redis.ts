import { Readable } from "node:stream";
import type { Inside } from "../containers/inside.js";
import { outputOf } from "../containers/network.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";

const SERVER = /^(redis|valkey|keydb)-server$/;
const USUAL_PORT = 6379;

export function isRedis(program: string): boolean {
  return SERVER.test(program);
}

/** The container's first program, or the Redis under its shell or supervisor if nothing else there listens. */
export async function programOrRedis(
  engine: Engine,
  container: Container,
  { first, program, ports, privatePorts, unixSocket }: Inside,
): Promise<string> {
  if (first === "program" || ports.size !== 1 || privatePorts.size > 0 || unixSocket) return program;
  const running = await outputOf(engine, container, ["sh", "-c", "cat /proc/[0-9]*/comm"]);
  return running.split("\n").find(isRedis) ?? program;
}

/** What the server's own client prints for these commands. `ports` are its network's, which may have a sidecar's too. */
export async function askRedis(
  engine: Engine,
  container: Container,
  { program, ports, signal }: { program: string; ports: number[]; signal?: AbortSignal },
  commands: string[],
): Promise<string> {
  const port = ports.includes(USUAL_PORT) ? USUAL_PORT : Math.min(...ports);
  const password = await passwordOf(engine, container);
  const { output } = await engine.execs.capture(container.Id, {
    argv: [program.replace("-server", "-cli"), "-p", String(port)],
    env: password ? { REDISCLI_AUTH: password } : {},
    input: Readable.from([`${commands.join("\n")}\n`]),
    signal,
  });
  return output;
}

/** From its command, its variables or the configuration file that those name. */
async function passwordOf(engine: Engine, container: Container): Promise<string | undefined> {
  const { Entrypoint, Cmd, Env } = container.Config;
  const settings = [...(Entrypoint ?? []), ...(Cmd ?? []), ...(Env ?? [])].join(" ");
  const variable = (name: string): string | undefined =>
    Env?.find((it) => it.startsWith(`${name}=`))?.slice(name.length + 1);
  const [, written] = /--requirepass +["']?([^\s"']+)/.exec(settings) ?? [];
  const name = /^\$\{?(\w+)\}?$/.exec(written ?? "")?.[1];
  if (written) return name ? variable(name) : written;
  const files = settings.match(/[^\s"'=]+\.conf\b/g);
  const configured = files ? await outputOf(engine, container, ["cat", "--", ...files]) : "";
  const [, , inFile] = [...configured.matchAll(/^\s*requirepass\s+(["']?)(.+?)\1\s*$/gim)].at(-1) ?? [];
  return inFile ?? variable("REDIS_PASSWORD");
}
