import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { RunInfo } from "../../../context.js";
import { messageOf } from "../../../errors.js";
import { isMap } from "../../../manifest/field.js";
import type { Connection } from "../../../manifest/schema/manifest.js";
import { renderEach, renderText, renderUrl, type Scope } from "../../../manifest/template.js";
import { readTarget, resolveTarget, type TargetContext, throwIfNoLiveStack } from "../../targets.js";
import { headersFor } from "../http/request.js";

const LIVE_GROUP = "live";

export type Address =
  | { url: URL; headers: Record<string, string>; sse: boolean; service?: string }
  | { command: string; args: string[]; env: Record<string, string>; cwd: string; isolate?: boolean };

/** An MCP server that the manifest or the emitted file names. */
export interface Server {
  /** `group.service`, or the key in `mcpServers`. */
  name: string;
  live: boolean;
  locate(scope: Scope): Promise<Address>;
}

export function declaredServers(from: TargetContext): (Server & { group: string; service: string })[] {
  return Object.entries(from.context.loaded.manifest.connections ?? {}).flatMap(([group, services]) =>
    Object.entries(services).map(([service, connection]) => {
      const live = group === LIVE_GROUP;
      const locate = (scope: Scope): Promise<Address> => addressOf(from, connection, scope, live);
      return { name: `${group}.${service}`, group, service, live, locate };
    }),
  );
}

async function addressOf(from: TargetContext, connection: Connection, scope: Scope, live: boolean): Promise<Address> {
  if ("command" in connection) {
    const { command, args = [], env, cwd = ".", isolate } = connection;
    return {
      command: renderText(command, scope),
      args: args.map((arg) => renderText(arg, scope)),
      env: renderEach(env, scope),
      cwd: resolve(from.context.place.workdir, renderText(cwd, scope)),
      isolate: live ? false : isolate,
    };
  }
  try {
    const { url, service } = await resolveTarget(from, readTarget(renderUrl(connection.url, scope)), live);
    return { url, service, headers: headersFor(url, connection.headers, scope), sse: connection.transport === "sse" };
  } catch (error) {
    // A provisioner reports the live stack's port only when there is one.
    if (live) await throwIfNoLiveStack(from);
    throw error;
  }
}

/** The servers in the file of `connection.emit`. It is no template, but `${NAME}` is read as MCP clients read it. */
export function emittedServers(from: TargetContext): Server[] {
  const { context } = from;
  const env = context.environment();
  const fill = (value: unknown): string =>
    String(value).replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (whole, name, fallback) => env[name] ?? fallback ?? whole);
  const fillEach = (map: unknown): Record<string, string> =>
    Object.fromEntries(Object.entries(isMap(map) ? map : {}).map(([key, value]) => [key, fill(value)]));
  const locate = async (name: string, entry: unknown): Promise<Address> => {
    if (isMap(entry) && typeof entry.url === "string") {
      const { url, service } = await resolveTarget(from, readTarget(fill(entry.url)));
      const headers = Object.entries(fillEach(entry.headers)).map(([key, value]) => [key.toLowerCase(), value]);
      return { url, service, headers: Object.fromEntries(headers), sse: (entry.type ?? entry.transport) === "sse" };
    }
    if (!isMap(entry) || typeof entry.command !== "string") {
      throw new Error(`the MCP server "${name}" of the connection manifest has neither a url nor a command`);
    }
    const args = Array.isArray(entry.args) ? entry.args.map(fill) : [];
    const cwd = resolve(context.place.workdir, fill(entry.cwd ?? "."));
    return { command: fill(entry.command), args, env: fillEach(entry.env), cwd };
  };
  return Object.entries(readEmitted(context)).map(([name, entry]) => ({
    name,
    live: false,
    locate: () => locate(name, entry),
  }));
}

export function emitPath({ loaded, place, scope }: RunInfo): string | undefined {
  const emit = loaded.manifest.phases.connection?.emit;
  return emit === undefined ? undefined : resolve(place.workdir, renderText(emit, scope));
}

function readEmitted(context: RunInfo): Record<string, unknown> {
  const path = emitPath(context);
  if (!path || !existsSync(path)) return {};
  try {
    const servers: unknown = JSON.parse(new TextDecoder().decode(readFileSync(path)))?.mcpServers;
    return isMap(servers) ? servers : {};
  } catch (cause) {
    throw new Error(`cannot read the MCP servers in ${path}: ${messageOf(cause)}`, { cause });
  }
}
