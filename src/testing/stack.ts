import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Client } from "@modelcontextprotocol/client";
import { parse } from "yaml";
import { connectionManifest } from "../actions/kinds/mcp/connections.js";
import { mcpClient } from "../actions/kinds/mcp/run.js";
import { serviceUrl } from "../actions/targets.js";
import { UsageError } from "../errors.js";
import { isMap } from "../manifest/field.js";
import { knownService, portsByKey } from "../providers/layout.js";
import type { Stack } from "../providers/provider.js";
import { redactedLog } from "../run/logs.js";
import type { Session } from "../run/session.js";
import { destroyer } from "./destroy.js";
import type { DeployedStack, ExecOptions, ExecResult, Outputs } from "./handle.js";
import { assertLive } from "./live.js";

/** With `owned`, this process deployed the stack for itself, and disposing of the handle destroys it. */
export async function handleOn(session: Session, { owned }: { owned: boolean }): Promise<DeployedStack> {
  const { context, caller } = session;
  const { destroy, letGo, requireOpen } = destroyer(session);
  const dispose = owned ? destroy : letGo;
  const stack = (): Stack => {
    requireOpen();
    if (session.stack === undefined)
      throw new UsageError("the manifest launches nothing, so there is no service to reach");
    return session.stack;
  };
  const outputs = await outputsOf(session).catch(async (error: unknown) => {
    await dispose();
    throw error;
  });
  const services = Object.entries(session.stack?.layout.services ?? {});
  return {
    env: context.place.slot,
    entities: new Map(services.map(([name, { provider, ports }]) => [name, { name, provider, ports }])),
    outputs,
    url: (service, containerPort) => serviceUrl(caller, service, containerPort),
    exec: async (service, command, options) => exec(session, stack(), service, command, options),
    logs: async (service, options = {}) =>
      (await buffer(redactedLog(context, stack(), knownService(stack().layout, service), options))).toString(),
    // A server that started now would outlive the stack.
    mcp: (name) =>
      lastingClient(async () => {
        requireOpen();
        return mcpClient(caller, name);
      }),
    assertLive: (name, options = {}) => assertLive(context, name, options.status),
    reset: async () => {
      stack();
      await (await import("../run/reset.js")).resetStack(session);
    },
    destroy,
    [Symbol.asyncDispose]: dispose,
  };
}

/** A reset ends the sessions. A client that the suite holds opens another at its next call. */
async function lastingClient(connect: () => Promise<Client>): Promise<Client> {
  let client = await connect();
  return new Proxy(client, {
    get(_, key) {
      const value: unknown = Reflect.get(client, key);
      if (typeof value !== "function") return value;
      if (client.transport !== undefined || !/^(call|list|read|getPrompt|ping|request|complete)/.test(String(key)))
        return value.bind(client);
      return async (...args: unknown[]) => {
        client = await connect();
        return value.apply(client, args);
      };
    },
  });
}

async function outputsOf(session: Session): Promise<Outputs> {
  if (session.stack === undefined) await session.attachStack();
  const layout = session.stack?.layout ?? { services: {} };
  const addresses = Object.entries(layout.services).flatMap(([name, { ports }]) =>
    ports.slice(0, 1).map(({ host, port }) => [name, `${host}:${port}`]),
  );
  const { emitted } = session.facts;
  const written: unknown = emitted && parse(readFileSync(emitted, "utf8"));
  return {
    addresses: Object.fromEntries(addresses),
    ports: Object.fromEntries(portsByKey(layout)),
    connection: isMap(written) ? written : await connectionManifest(session.caller),
  };
}

async function exec(
  { context }: Session,
  stack: Stack,
  service: string,
  command: string | string[],
  options?: ExecOptions,
): Promise<ExecResult> {
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  const argv = typeof command === "string" ? ["sh", "-c", command] : command;
  const exit = await stack.exec(service, { ...options, argv, onOutput: (chunk, stream) => chunks[stream].push(chunk) });
  const text = (stream: keyof typeof chunks): string => context.redactor.text(Buffer.concat(chunks[stream]).toString());
  return { ...exit, stdout: text("stdout"), stderr: text("stderr") };
}
