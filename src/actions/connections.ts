import { Failure } from "../manifest/problem.js";
import { renderText, type Scope } from "../manifest/template.js";
import type { Caller } from "./caller.js";
import { type Address, declaredServers } from "./mcp/servers.js";
import { httpUrl } from "./targets.js";

/** The connection manifest of the launched stack: `mcpServers`, and the services' addresses. */
export async function connectionManifest(caller: Caller): Promise<Record<string, unknown>> {
  const { place } = caller.context;
  const services = Object.entries(caller.reach.stack()?.layout.services ?? {}).map(([name, { ports }]) => {
    const first = ports.find(({ protocol }) => protocol === "tcp");
    return [name, { ...(first && { url: httpUrl(first), host: first.host, port: first.port }), ports }];
  });
  return {
    slot: place.slot,
    project: caller.reach.stack()?.layout.project ?? place.project,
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
      entries.push([name.endsWith(suffix) ? name : name + suffix, entryOf(await server.locate(scope))]);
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

function entryOf(address: Address): Record<string, unknown> {
  if (!("url" in address)) return { type: "stdio", ...address };
  const url = address.url.href.replace(/(?:%24|\$)(?:%7B|\{)(\w+)(?:%7D|\})/g, "$${$1}");
  // Basic credentials that came from the URL stay there, where ${NAME} can still be filled.
  const { authorization, ...others } = address.headers;
  const headers = address.url.username ? others : address.headers;
  return { type: address.sse ? "sse" : "http", url, ...(Object.keys(headers).length > 0 && { headers }) };
}
