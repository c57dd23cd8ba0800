import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseEnv } from "node:util";

const NAMES = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const OVERRIDES = [
  "compose.override.yml",
  "compose.override.yaml",
  "docker-compose.override.yml",
  "docker-compose.override.yaml",
];

/** The files that Compose reads when it is given none. Once one `-f` is given, it has to be told these too. */
export function defaultFiles(cwd: string, env: Record<string, string>, envFiles: string[]): string[] {
  const read = (envFiles.length > 0 ? envFiles : [join(cwd, ".env")])
    .filter((file) => existsSync(file))
    .map((file) => parseEnv(readFileSync(file, "utf8")));
  const { COMPOSE_FILE, COMPOSE_PATH_SEPARATOR }: Record<string, string> = Object.assign({}, ...read, env);
  if (COMPOSE_FILE) return COMPOSE_FILE.split(COMPOSE_PATH_SEPARATOR || ":").map((file) => resolve(cwd, file));
  for (let folder = cwd; ; folder = dirname(folder)) {
    const first = (names: string[]): string[] =>
      names
        .map((name) => join(folder, name))
        .filter((path) => existsSync(path))
        .slice(0, 1);
    if (first(NAMES).length > 0) return [...first(NAMES), ...first(OVERRIDES)];
    if (folder === dirname(folder)) return [];
  }
}

/**
 * The env files to name along with `defaultFiles`. When those lie in another folder, as COMPOSE_FILE may say, a plain
 * `docker compose` reads the .env here over the one there. Given `-f`, it would read only that one.
 */
export function defaultEnvFiles(cwd: string, env: Record<string, string>, [first]: string[]): string[] {
  const here = join(cwd, ".env");
  if (first === undefined || dirname(first) === cwd || env.COMPOSE_ENV_FILES || !existsSync(here)) return [];
  return [join(dirname(first), ".env"), here].filter((file) => existsSync(file));
}

/** The command that sets testenv up for a compose file that Compose does not find: one here, or one folder down. */
export function initCommand(folder: string): string {
  const namesIn = (below: string): string[] => {
    try {
      return readdirSync(join(folder, below)).sort();
    } catch {
      // A file, or a folder that is not ours to read.
      return [];
    }
  };
  const files = [".", ...namesIn(".")].flatMap((below) =>
    namesIn(below).flatMap((name) =>
      /^[\w./-]*compose[\w.-]*\.ya?ml$/.test(join(below, name)) && !OVERRIDES.includes(name) ? [join(below, name)] : [],
    ),
  );
  return `testenv init --compose ${files.find((file) => NAMES.includes(basename(file))) ?? files[0] ?? "FILE"}`;
}
