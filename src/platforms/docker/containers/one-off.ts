import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { PlatformContext } from "../../../context.js";
import { ROLE_LABEL } from "../../../isolation/labels.js";
import { cannotRun } from "../../containers/exec.js";
import { engineOf } from "../connection.js";
import type { Container, ContainerRequest } from "../engine/container-types.js";
import { type Engine, EngineError, unlessMissing } from "../engine/engine.js";
import { serviceOf } from "./project.js";
import { FILES_LABEL } from "./traits.js";

/** Does the work in a copy of a service's container that only idles: same settings, no ports, no names. */
export async function withOneOff<T>(
  context: PlatformContext,
  template: Container,
  work: (container: Container) => Promise<T>,
): Promise<T> {
  const engine = await engineOf(context);
  // The egress sidecar tells from the name which service is asking.
  const name = `${template.Name.slice(1)}-run-${crypto.randomUUID().slice(0, 8)}`;
  const id = await engine.containers.create(copyOf(template, { ...context.labels, [ROLE_LABEL]: "one-off" }), { name });
  try {
    const [{ NetworkSettings }] = await Promise.all([engine.containers.inspect(id), copyFiles(engine, template, id)]);
    for (const network of Object.keys(template.NetworkSettings.Networks)) {
      if (!(network in NetworkSettings.Networks)) await engine.networks.connect(network, id);
    }
    await engine.containers.start(id).catch((error) => {
      throw error instanceof EngineError ? cannotRun(serviceOf(template), error.message) : error;
    });
    return await work(await engine.containers.inspect(id));
  } finally {
    await engine.containers.remove(id);
  }
}

function copyOf({ Id, Image, Config, HostConfig }: Container, Labels: Record<string, string>): ContainerRequest {
  const ownHostname = !Id.startsWith(Config.Hostname) && !/^(host$|container:)/.test(HostConfig.NetworkMode);
  return {
    Image,
    Labels,
    Hostname: ownHostname ? Config.Hostname : undefined,
    User: Config.User,
    WorkingDir: Config.WorkingDir,
    Env: Config.Env,
    Volumes: Config.Volumes,
    // A shell that waits for input which never comes.
    Entrypoint: ["sh"],
    Cmd: ["-s"],
    OpenStdin: true,
    Healthcheck: { Test: ["NONE"] },
    HostConfig: { ...HostConfig, PortBindings: {}, PublishAllPorts: false, RestartPolicy: { Name: "no" } },
  };
}

/** Configs and secrets that are not mounted but copied in. */
async function copyFiles(engine: Engine, template: Container, id: string): Promise<void> {
  const paths: string[] = JSON.parse(template.Config.Labels[FILES_LABEL] ?? "[]");
  if (paths.length === 0) return;
  const { extract, pack } = (await import("tar-stream")).default;
  const files = pack();
  for (const path of paths) {
    const archive = await unlessMissing(engine.containers.getArchive(template.Id, path));
    const entries = extract().on("entry", (header, content, next) => {
      buffer(content).then((bytes) => {
        files.entry({ ...header, name: path.slice(1) }, bytes);
        next();
      }, next);
    });
    if (archive) await pipeline(archive, entries);
  }
  files.finalize();
  await engine.containers.putArchive(id, "/", await buffer(files));
}
