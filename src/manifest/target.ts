import { parseTemplate, portKey, type StepNames } from "./placeholder.js";

/** Where a request goes. `path` starts with a slash and holds the query. */
export type Target = { method?: string } & (
  | { kind: "url"; url: string }
  | { kind: "port"; port: number; path: string }
  | { kind: "named"; name: string; containerPort?: number; path: string }
);

export const TARGET_FORMS = "[METHOD ]TARGET[:CONTAINER_PORT]/path, :PORT/path or an http(s) URL";

const METHOD = /^([A-Za-z]+) +(?=\S)/;
const BEFORE_A_PORT = /^(\w+ +)?((?:http|ws)s?:\/\/[^/]*|localhost|[\d.]+|\[.*\])?:$/i;
const ADDRESS = /^([A-Za-z0-9_][\w.-]*)?(?::(\d{1,5}))?([/?].*)?$/;

/** Parses a target whose placeholders are filled. Undefined when it has none of the `TARGET_FORMS`. */
export function parseTarget(rendered: string): Target | undefined {
  const text = rendered.trim();
  const method = METHOD.exec(text)?.[1]?.toUpperCase();
  // A WebSocket starts as an HTTP request.
  const address = text.replace(METHOD, "").replace(/^ws(s?):\/\//i, (_, secure) => `http${secure}://`);
  const url = /^(localhost|\d+(\.\d+){3}|\[[\da-f:]+\])([:/?]|$)/i.test(address) ? `http://${address}` : address;
  if (/^https?:\/\//i.test(url)) return URL.canParse(url) ? { method, kind: "url", url } : undefined;
  const [, name, digits, rest = ""] = ADDRESS.exec(address) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  if (port === 0 || (port ?? 0) > 65_535) return undefined;
  const path = rest.startsWith("/") ? rest : `/${rest}`;
  if (name) return { method, kind: "named", name, containerPort: port, path };
  return port ? { method, kind: "port", port, path } : undefined;
}

/**
 * What can be told of a target before the run, with a stand-in for each placeholder.
 * It is `dynamic` when a placeholder decides which service or host it means.
 */
export function sketchTarget(template: string, steps?: StepNames): Target | { kind: "dynamic" } | undefined {
  let [text, inPath] = ["", false];
  for (const part of parseTemplate(template.trim(), steps)) {
    if (typeof part === "string") text += part;
    else {
      inPath ||= /[/?]/.test(text.replace("://", ""));
      if (!inPath && (part.kind !== "port" || !BEFORE_A_PORT.test(text))) return { kind: "dynamic" };
      text += inPath ? "x" : "1";
    }
  }
  return parseTarget(text);
}

/** Whether a probe, filled or not, is an HTTP target. A bare word is the name of an MCP tool. */
export function isHttpProbe(probe: string): boolean {
  return /[/:? ]|^\{/.test(probe.trim());
}

/** The NAME of `live-NAME`. */
export function liveName(name: string): string | undefined {
  return /^live-(.+)$/.exec(name)?.[1];
}

/** The environment variable that overrides a named target. */
export function targetVariable(name: string): string {
  return `TESTENV_TARGET_${portKey(name).toUpperCase()}`;
}
