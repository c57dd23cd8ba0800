/** The files that Compose reads when it is given none. Once one `-f` is given, it has to be told these too. */
export declare function defaultFiles(cwd: string, env: Record<string, string>, envFiles: string[]): string[];
/**
 * The env files to name along with `defaultFiles`. When those lie in another folder, as COMPOSE_FILE may say, a plain
 * `docker compose` reads the .env here over the one there. Given `-f`, it would read only that one.
 */
export declare function defaultEnvFiles(cwd: string, env: Record<string, string>, [first]: string[]): string[];
/** The command that sets testenv up for a compose file that Compose does not find: one here, or one folder down. */
export declare function initCommand(folder: string): string;
