import { Failure } from "../../../errors.js";
import { renderText, type Scope } from "../../../manifest/template.js";
import type { Caller } from "../../caller.js";
import { withDeadline } from "../../deadline.js";
import { httpUrl } from "../../targets.js";
import { type Address, declaredServers, type Server } from "./servers.js";
import { McpSessions } from "./sessions.js";

const ASK_MS = 10_000;

/** The connection manifest of the launched stack: `mcpServers`, and the services' addresses. */
export async function connectionManifest(caller: Caller): Promise<Record<string, unknown>> {
  const { place } = caller.context;
  const services = Object.entries(caller.stacks.stack()?.layout.services ?? {}).map(([name, { ports }]) => {
    const first = ports.find(({ protocol }) => protocol === "tcp");
    return [name, { ...(first && { url: httpUrl(first), host: first.host, port: first.port }), ports }];
  });
  return {
    slot: place.slot,
    project: caller.stacks.stack()?.layout.project ?? place.project,
    mcpServers: await mcpServers(caller),
    services: Object.fromEntries(services),
  };
}

/** Live servers are left out: whoever is handed this file must reach only the test stack. */
async function mcpServers(caller: Caller): Promise<Record<string, unknown>> {
  const { context } = caller;
  const servers = declaredServers(caller).filter(({ live }) => !live);
  const suffix = askedSuffix(caller);
  // The file names a secret as ${NAME}, which MCP clients fill from their environment.
  const scope: Scope = { ...context.scope, secret: (name) => `\${${name}}` };
  const entries: [string, unknown][] = [];
  for (const server of servers) {
    const { group, service } = server;
    const name = servers.filter((other) => other.service === service).length > 1 ? `${group}-${service}` : service;
    try {
      const address = await server.locate(scope);
      entries.push([
        name.endsWith(suffix) ? name : name + suffix,
        entryOf(address, await acceptedTransport(caller, server)),
      ]);
    } catch (error) {
      // It reads a value of `test.before`, which has not run yet.
      if (!(error instanceof Failure)) throw error;
      context.journal.emit("note", `${server.name} is not in the connection manifest: ${error.message}`);
    }
  }
  return Object.fromEntries(entries);
}

function askedSuffix({ context }: Caller): string {
  const assertions = Object.values(context.loaded.manifest.phases).flatMap((phase) => phase.assert ?? []);
  const asked = assertions.find((assertion) => assertion.type === "mcp_names_suffixed");
  return asked ? renderText(asked.suffix, context.scope) : "";
}

/** Where `sse` is written or implied, finds the transport that the server accepts. Other clients do not fall back. */
function acceptedTransport(caller: Caller, server: Server): Promise<string | undefined> {
  const { context } = caller;
  return withDeadline(context.signal, ASK_MS, async (deadline) => {
    const address = await server.locate(context.scope);
    if (!("url" in address) || !(address.sse || address.url.pathname.endsWith("/sse"))) return undefined;
    return (await caller.client(McpSessions).open(server, address, deadline)).connection.type;
  }).catch(() => undefined);
}

function entryOf(address: Address, type: string | undefined): Record<string, unknown> {
  if (!("url" in address)) return { type: "stdio", ...address, isolate: undefined };
  const url = address.url.href.replace(/(?:%24|\$)(?:%7B|\{)(\w+)(?:%7D|\})/g, "$${$1}");
  // Basic credentials that came from the URL stay there, where ${NAME} can still be filled.
  const { authorization, ...others } = address.headers;
  const headers = address.url.username ? others : address.headers;
  return { type: type ?? (address.sse ? "sse" : "http"), url, ...(Object.keys(headers).length > 0 && { headers }) };
}
