import { readFile } from "node:fs/promises";
import { isIP } from "node:net";
import { buffer } from "node:stream/consumers";
import type { RunContext } from "../context.js";
import { bundledFile } from "../host/bundle.js";
import { COMPOSE_PROJECT, ROLE_LABEL } from "../isolation/labels.js";
import type { ComposeModel } from "../isolation/model.js";
import { networkName } from "../isolation/model.js";
import { engineOf } from "../platforms/docker/connection.js";
import { ComposeCli } from "../platforms/docker/engine/compose-cli.js";
import type { ContainerRequest, PortMap } from "../platforms/docker/engine/container-types.js";
import { type Engine, unlessMissing } from "../platforms/docker/engine/engine.js";
import { hostAddress } from "../platforms/docker/engine/host-address.js";
import { SIDECAR_HOST } from "./enclose.js";
import { gateImage } from "./image.js";
import { HOST_NAME } from "./machine.js";
import { createNetworks, sidecarAddress, usedNetworks } from "./networks.js";
import type { Pin, PublishedRelay } from "./wiring.js";

const SCRIPT = "testenv-gate.mjs";

/** Of the container and of its open network. No service can have it: Compose ends their names in a number. */
export function sidecarName(project: string): string {
  return `${project}-egress.gate`;
}

/** Makes the stack's networks and the sidecar on all of them, ready to start. Resolves to its id. */
export async function createSidecar(
  context: RunContext,
  model: ComposeModel,
  { relays, pins }: { relays: PublishedRelay[]; pins: Pin[] },
): Promise<string> {
  const engine = await engineOf(context);
  const name = sidecarName(model.name);
  const image = await findImage(engine, context);
  const Labels = { ...context.labels, [ROLE_LABEL]: "gate" };
  const outer = { Name: name, EnableIPv6: false, Labels: { ...Labels, [COMPOSE_PROJECT]: model.name } };
  const networks = createNetworks(engine, context, model, usedNetworks(model), [outer]);
  const [script, host] = await Promise.all([scriptArchive(), hostAddress(engine, context.environment()), networks]);
  context.signal.throwIfAborted();
  const ports: PortMap = Object.fromEntries(
    relays.map(({ listen, protocol, hostIp, hostPort }) => [
      `${listen}/${protocol}`,
      [{ HostIp: hostIp, HostPort: String(hostPort) }],
    ]),
  );
  const hosts = new Map([{ name: HOST_NAME, address: "host-gateway" }, ...pins].map((pin) => [pin.name, pin.address]));
  // The engine's own `host-gateway` is not the test host when the engine is rootless, or elsewhere.
  for (const [name, address] of hosts) if (address === "host-gateway" && isIP(host)) hosts.set(name, host);
  const request: ContainerRequest = {
    Image: image,
    Entrypoint: ["node"],
    Cmd: [`/${SCRIPT}`],
    User: "65534:65534",
    OpenStdin: true,
    Healthcheck: { Test: ["NONE"] },
    Labels,
    ExposedPorts: Object.fromEntries(Object.keys(ports).map((port) => [port, {}])),
    HostConfig: {
      NetworkMode: name,
      PortBindings: ports,
      ExtraHosts: [...hosts].map((entry) => entry.join(":")),
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      Sysctls: { "net.ipv4.ip_forward": "0", "net.ipv4.ip_unprivileged_port_start": "0" },
      LogConfig: { Type: "none" },
    },
  };
  const id = await engine.containers.create(request, { name });
  await engine.containers.putArchive(id, "/", script);
  for (const key of usedNetworks(model)) {
    const options = { aliases: [SIDECAR_HOST], address: sidecarAddress(model, key) };
    await engine.networks.connect(networkName(model, key), id, options);
  }
  return id;
}

/** Pulled by Compose, which knows the user's registry logins. */
async function findImage(engine: Engine, context: RunContext): Promise<string> {
  const env = context.environment();
  const image = gateImage(env);
  if (await unlessMissing(engine.images.inspect(image))) return image;
  context.journal.emit("waiting", `pulling ${image} for the egress proxy`);
  const { programs, signal, place } = context;
  const cli = new ComposeCli({ programs, cwd: place.scratch, env, signal });
  const pull = await cli.run({ name: place.project, services: { gate: { image } } }, ["pull", "--quiet"]);
  if (pull.exitCode === 0) return image;
  const help = "set TESTENV_GATE_IMAGE to any image with Node 18 or later";
  throw new Error(`the egress proxy's image ${image} cannot be pulled (${pull.stderr.trim()}); ${help}`);
}

/** Copied in, not mounted: the engine may be on another machine. */
async function scriptArchive(): Promise<Buffer> {
  const [{ default: tar }, script] = await Promise.all([
    import("tar-stream"),
    readFile(bundledFile("sidecar/index.js")),
  ]);
  const archive = tar.pack();
  archive.entry({ name: SCRIPT, mode: 0o444 }, script);
  archive.finalize();
  return buffer(archive);
}
