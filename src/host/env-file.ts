import type { Setting } from "../secrets/likely.js";
import { readSmallFile } from "./files.js";

export type Variables = Readonly<Record<string, string | undefined>>;

export interface EnvFile {
  /** As Compose reads them. */
  values: Record<string, string>;
  /** Those, and whatever else a shell, a dotenv library or an error message may make of each line. */
  readings: Setting[];
}

const LARGEST_BYTES = 1024 * 1024;
const ENTRY =
  /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*(?:=|:(?!\/\/))[ \t]*(?:"((?:\\[\s\S]|[^"\\])*)"|'((?:\\'|[^'])*)'|(.*))|^[ \t]*([^#\s].*)/gm;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", $: "$$", '"': '"', "\\": "\\" };

export function readText(path: string): string {
  return new TextDecoder().decode(readSmallFile(path, LARGEST_BYTES));
}

/** Node's `parseEnv` neither unescapes nor interpolates, so its values are not those that a container gets. */
export function parseEnvFile(text: string, env: Variables): EnvFile {
  const values: Record<string, string> = {};
  const readings: Setting[] = [];
  const lookUp = (name: string): string | undefined => env[name] ?? values[name];
  let name = "";
  for (const [, key, double, single, bare, stray] of text.replace(/\r\n?/g, "\n").matchAll(ENTRY)) {
    name = key ?? name;
    const written = double ?? single ?? (bare ?? stray ?? "").replace(/\s+#.*/, "").trim();
    const unescaped = double?.replace(/\\(.)/g, (all, char: string) => ESCAPES[char] ?? all) ?? written;
    const value = single?.replaceAll("\\'", "'") ?? interpolated(unescaped, lookUp);
    if (key !== undefined) values[key] = value;
    // Compose quotes a line that it cannot read, and names the "variable" that a `$` in a password starts.
    const others = [written.replace(/^["']/, ""), bare?.split("#")[0] ?? "", /[^$]\$(\w{6,})/.exec(written)?.[1] ?? ""];
    const unset = others.filter((other) => other !== "" && lookUp(other) === undefined);
    for (const reading of new Set([value, ...unset])) readings.push([name, reading]);
  }
  return { values, readings };
}

export function interpolated(text: string, lookUp: (name: string) => string | undefined): string {
  return text.replace(
    /\$(?:\$|([A-Za-z_]\w*)|\{(\w+)(?:(:?)([-+?])((?:[^{}]|\{[^{}]*\})*))?\})/g,
    (all, bare?: string, braced?: string, colon?: string, operator?: string, other = "") => {
      if (all === "$$") return "$";
      const value = lookUp(bare ?? braced ?? "");
      const isSet = colon ? Boolean(value) : value !== undefined;
      if (operator === "+") return isSet ? interpolated(other, lookUp) : "";
      return operator === "-" && !isSet ? interpolated(other, lookUp) : (value ?? "").slice(0, LARGEST_BYTES / 16);
    },
  );
}
