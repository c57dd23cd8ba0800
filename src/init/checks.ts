import { type ComposeService, replicasOf } from "../isolation/model.js";
import type { Action } from "../manifest/schema/actions.js";
import { liveName } from "../manifest/target.js";
import { looksLikeJob } from "../platforms/docker/containers/settling.js";
import type { Discovered } from "../providers/provider.js";
import { healthCommand, healthRequest } from "./health.js";
import type { ReadStack } from "./stack.js";

/** A service's first test, or why it has none. */
export interface Judged {
  service: string;
  comment: string;
  action?: Action;
  /** It belongs in `await_ready.jobs`. */
  job?: boolean;
  /** Another service waits for it to exit. */
  awaited?: boolean;
}

/** Without a health check, nothing says when a server has finished starting. */
const within = 60;

const WEB_PORTS = [80, 8080, 8000, 3000, 4200, 5173, 5601, 8025, 9200, 15672];
/** These carry other protocols too, so they count only as a service's one port. */
const LIKELY_WEB_PORTS = [3001, 4000, 5000, 8081, 8888, 9090];
/** Debuggers and live reload, which say nothing of what a service is. */
const DEVELOPMENT_PORTS = [2345, 5005, 5678, 9229, 24678, 35729];

/** Images that carry their own client, and the port on which it finds the server. */
const CLIENTS: { image: RegExp; port: number; run: string; matches?: string }[] = [
  { image: /^(postgres|postgis|pgvector|timescaledb)$/, port: 5432, run: "pg_isready -h 127.0.0.1" },
  { image: /^redis(-stack(-server)?)?$/, port: 6379, run: "redis-cli ping", matches: "PONG|NOAUTH" },
  { image: /^valkey$/, port: 6379, run: "valkey-cli ping", matches: "PONG|NOAUTH" },
  { image: /^mysql$/, port: 3306, run: "mysqladmin ping -h 127.0.0.1" },
];

/** For each service, the most telling check that its compose file gives grounds to expect to pass. */
export function judgeServices({ model, written }: ReadStack): Judged[] {
  const awaited = Object.values(model.services).flatMap(({ depends_on = {} }) =>
    Object.keys(depends_on).filter((name) => depends_on[name]?.condition === "service_completed_successfully"),
  );
  return Object.entries(model.services).map(([name, service]): Judged => {
    if (replicasOf(service) === 0) return { service: name, comment: "has no replicas, so it does not start." };
    if (awaited.includes(name))
      return { service: name, comment: "runs once. The stack is not ready until it exits 0.", awaited: true };
    const found =
      fromHealth(name, service, written?.services[name]) ??
      fromClient(name, service) ??
      fromPort(name, service) ??
      fromLifetime(name, service);
    if (!found && looksLikeJob(name, [...(service.entrypoint ?? []), ...(service.command ?? [])]))
      return { service: name, comment: "looks like a one-shot, so it is in await_ready.jobs.", job: true };
    return {
      service: name,
      ...(found ?? { comment: "has no health check and no port. The run fails if it crashes." }),
    };
  });
}

/** The same for a stack that a provider found. */
export function judgeDiscovered({ services }: Discovered): Judged[] {
  return services.map(({ name, ports, health }): Judged => {
    const service = { ports: ports.map((target) => ({ target })) };
    const found = health && !liveName(name) ? askHealth(name, service, health) : fromPort(name, service);
    return { service: name, ...(found ?? { comment: "has no known HTTP port. The run fails if it crashes." }) };
  });
}

/** For a stack in which no service could be judged, since a manifest needs one action. */
export const NONE_FAILED: Action = {
  name: "no service has failed",
  invoke: {
    run: "all=$(docker compose -p {project} ps -a) && ! echo \"$all\" | grep -iE 'exited \\([1-9]|restarting'",
  },
};

type Found = Omit<Judged, "service"> | undefined;

function fromHealth(name: string, service: ComposeService, written: ComposeService | undefined): Found {
  const run = healthCommand(service, written);
  if (run === undefined) return undefined;
  // A target named live-NAME would mean the live stack.
  const request = liveName(name) ? undefined : healthRequest(run);
  if (request && tcpPorts(service).includes(request.port)) return askHealth(name, service, request);
  return {
    comment: "its own health check, run in its container.",
    action: { name: `${name} is healthy`, invoke: { run, service: name } },
  };
}

function askHealth(name: string, service: ComposeService, { port, path }: { port: number; path: string }): Found {
  return {
    comment: "the address of its health check, asked from outside.",
    action: { name: `${name} is healthy`, invoke: { http: target(name, service, port) + path } },
  };
}

function fromClient(name: string, service: ComposeService): Found {
  const image = service.image?.replace(/@.*|:[^/]*$/g, "").replace(/.*\//, "") ?? "";
  const client = CLIENTS.find((known) => known.image.test(image));
  const ports = tcpPorts(service);
  const settings = JSON.stringify([service.command, Object.keys(service.environment ?? {})]);
  const moved = /port|\.conf|sentinel/i.test(settings) || (client && ports.length > 0 && !ports.includes(client.port));
  // With a command of its own, the image may be there only as a client.
  const serves =
    !service.entrypoint && /^(-|postgres$|mysqld$|(redis|valkey)-server$)/.test(service.command?.[0] ?? "-");
  if (!client || moved || !serves || service.build) return undefined;
  const expect = { ...(client.matches && { matches: client.matches }), within };
  return {
    comment: "its own client reaches it.",
    action: { name: `${name} answers`, invoke: { run: client.run, service: name }, expect },
  };
}

function fromPort(name: string, service: ComposeService): Found {
  const ports = tcpPorts(service).filter((port) => !DEVELOPMENT_PORTS.includes(port));
  const port = [...WEB_PORTS, ...(ports.length === 1 ? LIKELY_WEB_PORTS : [])].find((known) => ports.includes(known));
  if (port === undefined || liveName(name)) return undefined;
  return {
    comment: "any answer but a server error. Give it a real path and status.",
    action: {
      name: `${name} answers`,
      invoke: { http: `${target(name, service, port)}/` },
      expect: { status: ["2xx", "3xx", "4xx"], within },
    },
  };
}

function fromLifetime(name: string, service: ComposeService): Found {
  const { restart = "no", ports = [], expose = [], healthcheck } = service;
  const staysUp =
    /^(always|unless-stopped)$/.test(restart) ||
    ports.length + expose.length > 0 ||
    (healthcheck && !healthcheck.disable);
  if (!staysUp) return undefined;
  const labels = `-f label=com.docker.compose.project={project} -f label=com.docker.compose.service=${name}`;
  // One that crashes on start and is restarted is running much of the time, but never for long.
  const expect = { matches: "^Up (?!Less|[12] second)", within: 20 };
  return {
    comment: "only that it stays up for 3 seconds. Replace this with a real question.",
    action: { name: `${name} is running`, invoke: { run: `docker ps -a ${labels} --format "{{.Status}}"` }, expect },
  };
}

function tcpPorts({ ports = [] }: ComposeService): number[] {
  return ports.filter(({ protocol = "tcp" }) => protocol === "tcp").map((port) => port.target);
}

function target(name: string, service: ComposeService, port: number): string {
  return service.ports?.length === 1 ? name : `${name}:${port}`;
}
