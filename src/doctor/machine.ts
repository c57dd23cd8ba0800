import { messageOf } from "../errors.js";
import { Programs } from "../host/programs.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { reachPlatforms, sweep } from "../ownership/sweep.js";
import type { Connections } from "../platforms/connections.js";
import { engineOf } from "../platforms/docker/connection.js";

import { composeCommand } from "../platforms/docker/engine/compose-plugin.js";

import type { SharedPlatform } from "../platforms/platform.js";

import { capacityOf, shortages } from "../run/claim.js";
import { inheritedEnvironment } from "../run/environment.js";
import { type Diagnosis, skipped } from "./diagnosis.js";

const NOT_NEEDED = "the manifest uses no Docker";

export async function checkEngine(connections: Connections, needed: boolean): Promise<Diagnosis> {
  const check = "engine";
  try {
    const engine = await engineOf({ connections });
    const { ServerVersion, OSType } = await engine.info();
    const detail = `${engine.podman ? "Podman" : "Docker"} ${ServerVersion} at ${engine.endpoint.host}`;
    if (OSType === "linux" || !needed) return { check, status: "pass", detail };
    return {
      check,
      status: "fail",
      detail: `${detail} runs ${OSType} containers`,
      fix: "switch it to Linux containers",
    };
  } catch (error) {
    if (!needed) return skipped(check, `none answers, and ${NOT_NEEDED}`);
    const detail = messageOf(error);
    const [podman, start] = detail.split(". Start it: ");
    if (podman && start) return { check, status: "fail", detail: podman, fix: start };
    const fix = /permission/i.test(detail)
      ? "join the docker group (`sudo usermod -aG docker $USER`) and log in again"
      : "start Docker, or point DOCKER_HOST or `docker context use` at an engine that runs";
    return { check, status: "fail", detail, fix };
  }
}

export async function checkCompose(needed: boolean): Promise<Diagnosis> {
  const check = "compose";
  if (!needed) return skipped(check, NOT_NEEDED);
  const env = inheritedEnvironment(process.env, []);
  const [file = "docker", ...words] = composeCommand(env);
  const exit = await new Programs()
    .capture({ file, args: [...words, "version", "--short"], env, timeoutMs: 30_000 })
    .catch(() => undefined);
  if (exit?.exitCode === 0) return { check, status: "pass", detail: `Compose ${exit.stdout.trim()}` };
  const detail = exit ? "`docker compose` does not work" : "there is no `docker` on PATH, nor `docker-compose`";
  return { check, status: "fail", detail, fix: "install Compose 2 or later: https://docs.docker.com/compose/install/" };
}

export async function checkMemory(
  loaded: LoadedManifest | undefined,
  profile: string,
  connections: Connections,
  platform: SharedPlatform | undefined,
): Promise<Diagnosis> {
  const check = "memory";
  const short = loaded ? await shortages(loaded, profile, connections) : [];
  if (short.length > 0) {
    const fix = "choose a smaller --profile, or give it more (in Docker Desktop: Settings, Resources)";
    return { check, status: "fail", detail: short.join("; "), fix };
  }
  const { holder, bytes, cpus } = await capacityOf(platform, connections);
  return { check, status: "pass", detail: `${holder} has ${(bytes / 2 ** 30).toFixed(1)}g and ${cpus} CPUs` };
}

export async function checkLeftovers(connections: Connections, loaded: LoadedManifest | undefined): Promise<Diagnosis> {
  const check = "leftovers";
  const { platforms } = await reachPlatforms(connections, loaded);
  const { runs, spared } = await sweep(platforms, connections, { remove: false });
  if (runs.length > 0) {
    const detail = runs.map(({ slot, things }) => `the dead run ${slot} left ${things.join(", ")}`).join("\n");
    return { check, status: "warn", detail, fix: "testenv sweep --yes" };
  }
  const kept = spared.filter(({ state }) => state === "kept").map(({ slot }) => slot);
  const none = platforms.length > 0 ? "none" : "none among this machine's processes and folders";
  return { check, status: "pass", detail: kept.length > 0 ? `${none}; kept on purpose: ${kept.join(", ")}` : none };
}
