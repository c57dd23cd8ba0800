import { Readable } from "node:stream";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";

const SERVER = /^(redis|valkey|keydb)-server$/;

export function isRedis(program: string): boolean {
  return SERVER.test(program);
}

/** What the server's own client prints for these commands. `program` and `port` are the server's. */
export async function askRedis(
  engine: Engine,
  { Id, Config }: Container,
  { program, port, signal }: { program: string; port: number; signal?: AbortSignal },
  commands: string[],
): Promise<string> {
  const settings = [...(Config.Entrypoint ?? []), ...(Config.Cmd ?? []), ...(Config.Env ?? [])].join(" ");
  const [, written = ""] = /--requirepass +["']?([^\s"']+)/.exec(settings) ?? [];
  const variable = /^\$\{?(\w+)\}?$/.exec(written)?.[1] ?? (written ? undefined : "REDIS_PASSWORD");
  const password = variable ? Config.Env?.find((it) => it.startsWith(`${variable}=`))?.replace(/^\w+=/, "") : written;
  const { output } = await engine.execs.capture(Id, {
    argv: [program.replace("-server", "-cli"), "-p", String(port)],
    env: password ? { REDISCLI_AUTH: password } : {},
    input: Readable.from([`${commands.join("\n")}\n`]),
    signal,
  });
  return output;
}
