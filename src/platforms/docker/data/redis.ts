import { Readable } from "node:stream";
import { hasOneListenerAtMost, type Inside, ownPort, ProcInspector } from "../containers/inside.js";
import { outputOf } from "../containers/network.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";

const SERVER = /^(redis|valkey|keydb)-server$/;
const USUAL_PORT = 6379;

export function isRedis(program: string): boolean {
  return SERVER.test(program);
}

/** A look inside, whose `program` is the Redis under a shell or supervisor if nothing else there listens. */
export async function lookAtServer(
  engine: Engine,
  container: Container,
  signal: AbortSignal,
): Promise<Inside | undefined> {
  const inside = await new ProcInspector(engine).look(container, signal);
  if (typeof inside !== "object") return undefined;
  if (inside.first === "program" || inside.ports.size === 0 || !hasOneListenerAtMost(inside)) return inside;
  const running = await outputOf(engine, container, ["sh", "-c", "cat /proc/[0-9]*/comm"]);
  return { ...inside, program: running.split("\n").find(isRedis) ?? inside.program };
}

/** Resolves to what the server's own client prints for these commands. */
type AskRedis = (...commands: string[]) => Promise<string>;

export function redisClient(
  engine: Engine,
  container: Container,
  { program, ports }: { program: string; ports: Iterable<number> },
  signal: AbortSignal,
): AskRedis {
  const argv = [program.replace("-server", "-cli"), "-p", String(ownPort(ports, USUAL_PORT))];
  let password: string | undefined;
  return async (...commands) => {
    password ??= (await passwordOf(engine, container)) ?? "";
    const env: Record<string, string> = password ? { REDISCLI_AUTH: password } : {};
    const input = Readable.from([`${commands.join("\n")}\n`]);
    return (await engine.execs.capture(container.Id, { argv, env, input, signal })).output;
  };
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
