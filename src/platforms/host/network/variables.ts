import { dirname, join, resolve } from "node:path";
import { parseEnv } from "node:util";
import type { RunInfo } from "../../../context.js";
import { readSmallFile } from "../../../host/files.js";
import { composeOptions } from "../../../providers/compose/declaration.js";
import type { Forward } from "../../routes.js";

type Variables = Readonly<Record<string, string>>;

/** A later one wins, as with dotenv-flow, Rails, Vite and Next under test. */
const ENV_FILES = [".env", ".env.local", ".env.test", ".env.test.local"];
const MAX_ENV_FILE_BYTES = 1024 * 1024;

const LOCAL = String.raw`(?:[\w-]{1,63}\.){0,8}localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]`;
const IS_LOCAL = new RegExp(`^(?:${LOCAL}|::1|)$`, "i");
/** SQL Server writes a comma. */
const HOST_AND_PORT = new RegExp(String.raw`(?<![\w.-])(${LOCAL})([:,])(\d+)(?![\w.])`, "gi");
const URL_WITHOUT_PORT = new RegExp(
  String.raw`\b([a-z]{2,12})((?:\+\w{1,20})?://(?:[^\s/]{0,500}@)?)(${LOCAL})(?=[/?#\s"']|$)`,
  "gi",
);
const DSN_HOST = /\b(?:host|hostaddr|server|data source) ?= ?([^\s;&]*)/i;
const DSN_PORT = /\b(port ?= ?)(\d+)\b/gi;
const PORT_NAME = /^(|PG|.*_)PORT(_\w*)?$/i;

const SCHEME_PORTS = new Map(
  Object.entries({
    80: "http ws",
    443: "https wss",
    3306: "mysql mariadb",
    5432: "postgres postgresql postgis pgsql",
    5672: "amqp",
    6379: "redis valkey",
    27017: "mongodb",
  }).flatMap(([port, schemes]) => schemes.split(" ").map((scheme) => [scheme, port] as const)),
);

/**
 * The variables that name a forwarded port, with the copy's in its place. Those of `.env` files are among them, since
 * the libraries that read such files leave alone a variable that is set already.
 */
export function movedVariables(env: Variables, folders: string[], forwards: Forward[]): Variables {
  if (forwards.length === 0) return {};
  const texts = folders.flatMap((folder) =>
    ENV_FILES.map((name) => readSmallFile(join(folder, name), MAX_ENV_FILE_BYTES)),
  );
  const all: Variables = Object.assign({}, ...texts.map((text) => parseEnv(new TextDecoder().decode(text))), env);
  const moves = new Map(forwards.map(({ port, to }) => [String(port), to]));
  const moved: Record<string, string> = {};
  for (const [name, written] of Object.entries(all)) {
    const value = name in env ? written : expanded(written, all);
    const now = isLocalPort(name, all) ? String(moves.get(value)?.port ?? value) : withMoves(value, moves);
    if (now !== value) moved[name] = now;
  }
  return moved;
}

/** Where the stack's own `.env` may be. */
export function stackFolders({ loaded, place }: RunInfo): string[] {
  const { files = [] } = composeOptions(loaded.manifest.phases.launch?.compose ?? true);
  return [
    ...new Set([
      place.workdir,
      ...[files]
        .flat()
        .slice(0, 1)
        .map((file) => dirname(resolve(place.workdir, file))),
    ]),
  ];
}

/** Once it is exported, no library expands it any more. */
function expanded(value: string, all: Variables, depth = 0): string {
  return value.replace(/\$\{(\w+)(?::?-([^{}]*))?\}|\$(\w+)/g, (written, braced, fallback, bare) => {
    const found = all[braced ?? bare] || fallback;
    if (found === undefined) return bare ? written : "";
    return depth < 3 ? expanded(found, all, depth + 1) : found;
  });
}

/** `DB_PORT` goes with `DB_HOST`, which may be another machine. */
function isLocalPort(name: string, all: Variables): boolean {
  const [matched, before, after = ""] = PORT_NAME.exec(name.toUpperCase()) ?? [];
  if (!matched || !/^\d+$/.test(expanded(all[name] ?? "", all))) return false;
  const twins = ["HOST", "HOSTNAME", "SERVER"].map((word) => `${before}${word}${after}`);
  // The shell's own HOSTNAME says nothing about PORT.
  return before === "" || twins.every((twin) => IS_LOCAL.test(expanded(all[twin] ?? "", all)));
}

function withMoves(text: string, moves: Map<string, Forward["to"]>): string {
  const address = (host: string, port: string | undefined, separator = ":"): string | undefined => {
    const to = moves.get(port ?? "");
    // A name stays, for cookies and certificates. The copy listens on IPv4 only.
    return to && `${to.host === "127.0.0.1" && host !== "[::1]" ? host : to.host}${separator}${to.port}`;
  };
  const inDsn = IS_LOCAL.test(DSN_HOST.exec(text)?.[1] ?? (text.includes("://") ? "elsewhere" : ""));
  return text
    .replace(HOST_AND_PORT, (written, host, separator, port) => address(host, port, separator) ?? written)
    .replace(URL_WITHOUT_PORT, (written, scheme, middle, host) => {
      const now = address(host, SCHEME_PORTS.get(scheme.toLowerCase()));
      return now ? `${scheme}${middle}${now}` : written;
    })
    .replace(DSN_PORT, (written, key, port) => (inDsn && moves.has(port) ? `${key}${moves.get(port)?.port}` : written));
}
