import { availableParallelism, totalmem } from "node:os";
import { messageOf } from "../errors.js";
import { Programs } from "../host/programs.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import { sweep } from "../ownership/sweep.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import type { LazyEngine } from "../platforms/docker/lazy-engine.js";
import { inheritedEnvironment } from "../run/environment.js";
import { shortages, usesDocker } from "../run/needs.js";
import { type Diagnosis, skipped } from "./diagnosis.js";

const NOT_NEEDED = "the manifest uses no Docker";

export async function checkEngine(client: LazyEngine, needed: boolean): Promise<Diagnosis> {
  const check = "engine";
  try {
    const engine = await client.get();
    const { ServerVersion, OSType } = await engine.info();
    const detail = `Docker ${ServerVersion} at ${engine.endpoint.host}`;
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
  const exit = await new Programs()
    .capture({ file: "docker", args: ["compose", "version", "--short"], env, timeoutMs: 30_000 })
    .catch(() => undefined);
  if (exit?.exitCode === 0) return { check, status: "pass", detail: `Compose ${exit.stdout.trim()}` };
  const detail = exit ? "`docker compose` does not work" : "there is no `docker` on PATH";
  return { check, status: "fail", detail, fix: "install Compose 2 or later: https://docs.docker.com/compose/install/" };
}

export async function checkMemory(
  manifest: Manifest | undefined,
  profile: string,
  engine: Engine | undefined,
): Promise<Diagnosis> {
  const check = "memory";
  const onEngine = !manifest || (await usesDocker(manifest));
  if (onEngine && !engine) return skipped(check, "no engine answers");
  const short = manifest ? await shortages(manifest, profile, engine) : [];
  if (short.length > 0) {
    const fix = "choose a smaller --profile, or give it more (in Docker Desktop: Settings, Resources)";
    return { check, status: "fail", detail: short.join("; "), fix };
  }
  const info = onEngine ? await engine?.info() : undefined;
  const [bytes, cpus] = info ? [info.MemTotal, info.NCPU] : [totalmem(), availableParallelism()];
  return {
    check,
    status: "pass",
    detail: `${info ? "the engine" : "this machine"} has ${(bytes / 2 ** 30).toFixed(1)}g and ${cpus} CPUs`,
  };
}

export async function checkLeftovers(engine: Engine | undefined): Promise<Diagnosis> {
  const check = "leftovers";
  const { runs, spared } = await sweep(engine, { remove: false });
  if (runs.length > 0) {
    const detail = runs.map(({ slot, things }) => `the dead run ${slot} left ${things.join(", ")}`).join("\n");
    return { check, status: "warn", detail, fix: "testenv sweep --yes" };
  }
  const kept = spared.filter(({ state }) => state === "kept").map(({ slot }) => slot);
  const none = engine ? "none" : "none among this machine's processes and folders";
  return { check, status: "pass", detail: kept.length > 0 ? `${none}; kept on purpose: ${kept.join(", ")}` : none };
}
