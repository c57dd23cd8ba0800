import type { Container } from "../engine/container-types.js";
import { type Engine, unlessMissing } from "../engine/engine.js";
import { byService, isRunning } from "./project.js";

/** Stops each service after those that depend on it, as Compose does, so that it can still flush to them. */
export async function stopInOrder(
  engine: Engine,
  containers: Container[],
  graceSeconds: number,
  { beforeStop, signal }: { beforeStop?: (container: Container) => Promise<void>; signal?: AbortSignal } = {},
): Promise<void> {
  const services = byService(containers);
  const stops = new Map<string, Promise<unknown>>();
  const stopOne = async (container: Container): Promise<void> => {
    if (isRunning(container)) await beforeStop?.(container);
    await unlessMissing(engine.containers.stop(container.Id, graceSeconds, { signal }));
  };
  const stop = (service: string): Promise<unknown> => {
    const dependants = [...services].filter(([, [first]]) => first && dependenciesOf(first).includes(service));
    const stopped =
      stops.get(service) ??
      Promise.all(dependants.map(([name]) => stop(name))).then(() =>
        Promise.all(services.get(service)?.map(stopOne) ?? []),
      );
    stops.set(service, stopped);
    return stopped;
  };
  await Promise.all([...services.keys()].map(stop));
}

export function dependenciesOf(container: Container): string[] {
  return needsOf(container).map(({ service }) => service);
}

/** Compose's label reads `db:service_healthy:false,cache:service_started:false`. */
export function needsOf({ Config }: Container): { service: string; condition: string; restart: boolean }[] {
  return (Config.Labels["com.docker.compose.depends_on"] ?? "").split(",").map((entry) => {
    const [service = "", condition = "service_started", restart] = entry.split(":");
    return { service, condition, restart: restart === "true" };
  });
}
