import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findOnPath } from "../../../host/paths.js";

const SYSTEM_FOLDERS = ["/usr/local/lib", "/usr/local/libexec", "/usr/lib", "/usr/libexec"];

/**
 * The plugin that `docker compose` would run, from the folders that docker searches. Going through docker costs
 * about 100 ms a call, since it starts the plugin once just to ask for its name.
 */
export function composeCommand(env: NodeJS.ProcessEnv): string[] {
  const home = env.DOCKER_CONFIG || join(env.HOME ?? homedir(), ".docker");
  const settings = join(home, "config.json");
  const searchesElsewhere = existsSync(settings) && readFileSync(settings, "utf8").includes("cliPluginsExtraDirs");
  const plugin = [home, ...SYSTEM_FOLDERS.map((folder) => join(folder, "docker"))]
    .map((folder) => join(folder, "cli-plugins/docker-compose"))
    .find((path) => existsSync(path));
  if (plugin !== undefined && !searchesElsewhere) return [plugin];
  // Beside Podman, Compose is often a program of its own. It is also what `podman compose` runs.
  const alone = !findOnPath("docker", env) && findOnPath("docker-compose", env);
  return alone ? [alone] : ["docker", "compose"];
}
