import type { Findings } from "../../../manifest/loader/findings.js";
import { suggest } from "../../../manifest/nearest.js";
import { isHttpProbe } from "../../../manifest/target.js";
import {
  has,
  type ManifestPath,
  type Placed,
  type PlacedMap,
  select,
  selectEach,
  selectMaps,
  texts,
} from "../../../manifest/walk.js";

/** MCP servers: named but not declared, and declared but never called. */
export function auditConnections(manifest: unknown, calls: readonly PlacedMap[], findings: Findings): void {
  const declared = new Map(select(manifest, "connections.*.*").map(({ at }) => [at.slice(1).join("."), at]));
  const probes = selectMaps(manifest, "phases.await_ready.poll.*");
  const queries = selectMaps(manifest, "live.queries.*");
  const named = ["connection", "invoke.connection"].flatMap((key) =>
    texts(selectEach([...calls, ...probes, ...queries], key)),
  );
  for (const { value, at } of named) {
    if (declared.has(value) || value.includes("{")) continue;
    findings.error("undeclared", at, `connections has no "${value}" (group.service)${suggest(value, declared.keys())}`);
  }

  const tools = [
    ...texts(selectEach(calls, "invoke.tool")),
    ...texts(selectEach(probes, "probe")).filter(({ value }) => !isHttpProbe(value)),
    ...texts(selectEach(queries, "tool")),
  ];
  const routed = new Set(named.map(({ at }) => at.slice(0, -1).join(".")));
  const isRouted = (at: ManifestPath): boolean => at.some((_, length) => routed.has(at.slice(0, length).join(".")));
  const searching = routed.size === 0 ? tools : tools.filter(({ at }) => !isRouted(at));
  // An emitted file both adds servers and hands the declared ones to other programs.
  if (has(manifest, "phases.connection")) return;
  if (declared.size === 0) warnOfNoServer(searching, findings);
  const used = new Set(named.map(({ value }) => value));
  for (const [name, at] of declared) {
    if (used.has(name) || searching.some((tool) => isLive(tool.at) === (at[1] === "live"))) continue;
    findings.warn("unused", at, `nothing calls this server; a tool call names it as \`connection: ${name}\``);
  }
}

function warnOfNoServer(tools: Placed<string>[], findings: Findings): void {
  for (const { value, at } of tools) {
    const hint = at.at(-1) === "probe" ? `; for an HTTP probe, write ${value}/` : "";
    findings.warn(
      "undeclared",
      at,
      `no MCP server is declared for the tool "${value}"; add one under connections${hint}`,
    );
  }
}

function isLive(at: ManifestPath): boolean {
  return at[0] === "live";
}
