import { Failure } from "../../errors.js";
import { isMap, parseMap } from "../../manifest/field.js";
import { portKey } from "../../manifest/placeholder.js";
import type { Layout } from "../layout.js";

export const AT_PROVISIONER = ["phases", "launch", "provisioner"];

/** How many lines that start with a brace are tried, from the last one back. */
const CANDIDATES = 50;
const KEYS = ["slot", "project", "slot_data_path"] as const;

/** What a provisioner says of its stack. It fills placeholders and says where to look, and proves nothing. */
export type Report = Pick<Layout, "reported" | "ports">;

/** Reads the last JSON object on stdout that has one of our keys. Other output may stand around it. */
export function readReport(stdout: string): Report {
  const starts = [...stdout.matchAll(/^[ \t]*\{/gm)].map(({ index }) => index).slice(-CANDIDATES);
  for (const start of starts.reverse()) {
    const rest = stdout.slice(start);
    const spans = [rest.split("\n", 1)[0], /^.*?\n\}/s.exec(rest)?.[0], rest];
    const found = spans
      .map((span = "") => parseMap(span) ?? {})
      .find((value) => [...KEYS, "ports"].some((key) => key in value));
    if (found) return reportOf(found);
  }
  return {};
}

function reportOf(json: Record<string, unknown>): Report {
  const reported: Layout["reported"] = {};
  for (const key of KEYS) {
    const value = json[key] ?? undefined;
    if (value === undefined) continue;
    if ((typeof value !== "string" && typeof value !== "number") || value === "") throw malformed(key, value, "text");
    reported[key] = String(value);
  }
  const given = json.ports ?? {};
  if (!isMap(given)) throw malformed("ports", given, 'a map such as {"api": 8080}');
  const ports = Object.entries(given).map(([name, value]) => {
    if (!/^[1-9]\d*$/.test(String(value)) || Number(value) > 65_535) throw malformed(`ports.${name}`, value, "a port");
    return [portKey(name), Number(value)];
  });
  return { reported, ports: Object.fromEntries(ports) };
}

function malformed(key: string, value: unknown, wanted: string): Failure {
  return new Failure(`the provisioner printed ${JSON.stringify(value)} for "${key}", which must be ${wanted}`, {
    at: AT_PROVISIONER,
  });
}
