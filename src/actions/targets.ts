import type { RunContext } from "../context.js";
import { suggest } from "../manifest/nearest.js";
import { portKey } from "../manifest/placeholder.js";
import { liveName, parseTarget, TARGET_FORMS, type Target, targetVariable } from "../manifest/target.js";
import { renderUrl } from "../manifest/template.js";
import type { Layout } from "../providers/layout.js";
import type { Stacks } from "./caller.js";
import { NoLiveStack } from "./errors.js";
import { bracketed, forwardOf, isThisHost, ownPort, urlOf } from "./hosts.js";

export interface TargetContext {
  readonly context: RunContext;
  readonly stacks: Stacks;
}

/** Where a target is. */
export interface Destination {
  url: URL;
  /** The service of the test stack that listens there. */
  service?: string;
  /** It was addressed as part of the live stack. */
  live?: boolean;
}

/** Parses a target whose placeholders are filled. */
export function readTarget(rendered: string): Target {
  const target = parseTarget(rendered);
  if (!target) throw new Error(`"${rendered}" is no HTTP target: write ${TARGET_FORMS}`);
  return target;
}

/** With `live`, a bare name is a service of the live stack, and any address may be the live stack's. */
export async function resolveTarget(from: TargetContext, target: Target, live = false): Promise<Destination> {
  if (target.kind !== "named") {
    const url = urlOf(target);
    return live ? { url, live } : destination(from, url, ownPort(from.stacks.stack()?.layout, url)?.service);
  }
  const { name, containerPort, path } = target;
  const base = live ? undefined : findBase(from, name, containerPort);
  if (base) return destination(from, joined(base.url, path), base.service);
  const inLive = liveName(name) ?? (live ? name : undefined);
  if (inLive === undefined) throw unknownTarget(from, name);
  return { url: joined(await liveBase(from, inLive, containerPort), path), live: true };
}

async function destination({ context }: TargetContext, url: URL, service: string | undefined): Promise<Destination> {
  return { url, service: service ?? (await forwardOf(context, url))?.service };
}

/** The base URL of a target or service, without a slash at its end. */
export function serviceUrl(from: TargetContext, name: string, containerPort?: number): string {
  const base = findBase(from, name, containerPort);
  if (!base) throw unknownTarget(from, name);
  return base.url.replace(/\/$/, "");
}

/** A live address on this machine where nothing listens, with no live project either, is a live stack that is not here. */
export async function throwIfNoLiveStack({ context, stacks }: TargetContext, url?: URL): Promise<void> {
  if ((await stacks.live()).projects.length > 0 || (url && !(await isThisHost(context, url.hostname)))) return;
  if (context.loaded.manifest.live?.required) throw new Error("there is no live stack here, and live.required is set");
  throw new NoLiveStack(`there is no live stack here${url ? `: nothing listens on ${url.host}` : ""}`);
}

/** An ambient `TESTENV_TARGET_<NAME>` wins, then the manifest's `targets`, then the launched service. */
function findBase(
  from: TargetContext,
  name: string,
  containerPort?: number,
): { url: string; service?: string } | undefined {
  const layout = from.stacks.stack()?.layout;
  const declared = declaredBase(from.context, name, containerPort);
  if (declared === undefined) return launched(layout, name, containerPort);
  const target = readTarget(declared);
  if (target.kind !== "named") {
    const url = urlOf(target);
    return { url: url.href, service: ownPort(layout, url)?.service };
  }
  const base = launched(layout, target.name, target.containerPort);
  if (!base) throw new Error(`the target "${name}" is "${declared}", which is no URL and no service of the stack`);
  return { ...base, url: base.url + target.path };
}

function declaredBase(context: RunContext, name: string, containerPort?: number): string | undefined {
  const env = context.environment();
  const { targets = {} } = context.loaded.manifest;
  const given = env[targetVariable(portKey(name, containerPort))] || env[targetVariable(name)];
  return given || (Object.hasOwn(targets, name) ? renderUrl(targets[name] as string, context.scope) : undefined);
}

function launched(
  layout: Layout | undefined,
  service: string,
  containerPort?: number,
): { url: string; service: string } | undefined {
  const known = layout && Object.hasOwn(layout.services, service) ? layout.services[service] : undefined;
  const tcp = known?.ports.filter(({ protocol }) => protocol === "tcp") ?? [];
  const published = containerPort === undefined ? tcp[0] : tcp.find((port) => port.containerPort === containerPort);
  if (published) return { url: httpUrl(published), service };
  const reported = layout?.ports?.[portKey(service, containerPort)];
  if (typeof reported === "number") return { url: httpUrl({ host: "127.0.0.1", port: reported }), service };
  if (!known) return undefined;
  if (tcp.length === 0) throw new Error(`service "${service}" publishes no TCP port; write ${service}:CONTAINER_PORT`);
  const others = tcp.map((port) => port.containerPort).join(", ");
  throw new Error(`service "${service}" does not publish port ${containerPort}; it publishes ${others}`);
}

async function liveBase(from: TargetContext, name: string, containerPort?: number): Promise<string> {
  const { targets = {} } = from.context.loaded.manifest.live ?? {};
  if (Object.hasOwn(targets, name)) {
    const target = readTarget(renderUrl(targets[name] as string, from.context.scope));
    if (target.kind !== "named") return urlOf(target).href;
    return (await publishedByLive(from, target.name, target.containerPort)) + target.path;
  }
  return publishedByLive(from, name, containerPort);
}

async function publishedByLive(from: TargetContext, service: string, containerPort?: number): Promise<string> {
  await throwIfNoLiveStack(from);
  const live = await from.stacks.live();
  const address = live.address(service, containerPort);
  if (address) return httpUrl(address);
  const port = containerPort === undefined ? "a port" : `port ${containerPort}`;
  throw new Error(
    `the live stack (${live.projects.join(", ")}) has no running service "${service}" that publishes ${port}`,
  );
}

function unknownTarget({ context, stacks }: TargetContext, name: string): Error {
  const stack = stacks.stack();
  const known = [...Object.keys(context.loaded.manifest.targets ?? {}), ...Object.keys(stack?.layout.services ?? {})];
  const where = stack ? "no service of the stack" : "the stack is not up";
  return new Error(`unknown target "${name}": it is no entry of \`targets\`, and ${where}${suggest(name, known)}`);
}

export function httpUrl({ host, port }: { host: string; port: number }): string {
  return `http://${bracketed(host)}:${port}`;
}

/** A base may have a path and a query of its own. */
function joined(base: string, path: string): URL {
  const [, start = "", query] = /^([^?#]*)(?:\?([^#]*))?/.exec(base) ?? [];
  const url = new URL(/^\/(\?|$)/.test(path) ? start + path.slice(1) : start.replace(/\/$/, "") + path);
  if (query) url.search = url.search ? `${query}&${url.search.slice(1)}` : query;
  return url;
}
