import { suggest } from "../../../manifest/nearest.js";
import type { Scope } from "../../../manifest/template.js";
import type { Caller } from "../../caller.js";
import type { Deadline } from "../../deadline.js";
import { LiveRefusal, UnknownTool } from "../../errors.js";
import { declaredServers, emittedServers, type Server } from "./servers.js";
import { McpSessions } from "./sessions.js";

/** By `group.service`, by a service's name alone, or by its key in the emitted file. */
export function serverNamed(caller: Caller, name: string): Server {
  const declared = declaredServers(caller);
  const exact = declared.find((server) => server.name === name);
  if (exact) return exact;
  const [only, second] = declared.filter(({ service, live }) => service === name && !live);
  if (only && !second) return only;
  const emitted = emittedServers(caller);
  const found = emitted.find((server) => server.name === name);
  if (found) return found;
  const names = [...declared, ...emitted].map((server) => server.name);
  throw new Error(`unknown MCP connection "${name}"${suggest(name, names)}`);
}

/** The one server that lists the tool: among the non-live ones, or with `live` among those of the live stack. */
export async function serverFor(
  caller: Caller,
  tool: string,
  { scope, live, deadline }: { scope: Scope; live: boolean; deadline: Deadline },
): Promise<Server> {
  const sessions = caller.client(McpSessions);
  const key = `${live} ${tool}`;
  const known = sessions.serversByTool.get(key);
  if (known) return known;
  const declared: Server[] = declaredServers(caller).filter((server) => server.live === live);
  const hasEmitted = !live && caller.context.loaded.manifest.phases.connection?.emit !== undefined;
  if (declared.length === 1 && !hasEmitted) return declared[0] as Server;
  const listed = new Set<string>();
  const errors: unknown[] = [];
  const lists = async (server: Server): Promise<Server[]> => {
    try {
      const session = await sessions.open(server, await server.locate(scope), deadline);
      const tools = await session.tools(deadline, tool);
      for (const name of tools.keys()) listed.add(name);
      return tools.has(tool) ? [server] : [];
    } catch (error) {
      // The guard refuses a live server that the emitted file lists, which is then no candidate.
      if (declared.includes(server) || !(error instanceof LiveRefusal)) errors.push(error);
      return [];
    }
  };
  const among = async (servers: Server[]): Promise<Server[]> => (await Promise.all(servers.map(lists))).flat();
  let listing = await among(declared);
  const emitted = listing.length === 0 && hasEmitted ? emittedServers(caller) : [];
  if (emitted.length > 0) listing = await among(emitted);
  const [found, second] = listing;
  if (second) {
    const names = listing.map(({ name }) => name).join(" and ");
    throw new Error(`${names} each list the tool "${tool}": choose one with \`connection\``);
  }
  if (found) sessions.serversByTool.set(key, found);
  if (found) return found;
  if (declared.length + emitted.length === 0) {
    throw new Error(`there is no MCP server to ask for the tool "${tool}": declare one under \`connections\``);
  }
  throw errors[0] ?? new UnknownTool(`no MCP server lists the tool "${tool}"${suggest(tool, listed)}`);
}
