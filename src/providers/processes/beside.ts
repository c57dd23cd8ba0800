import type { RunContext } from "../../context.js";
import { namedPortKeys, portKey } from "../../manifest/uses.js";
import type { Layout, Plan, Provider, Stack } from "../provider.js";

/** Host processes beside containers, as one provider. */
export function beside(containers: Provider, processes: Provider): Provider {
  return {
    ...containers,
    async plan(context): Promise<Plan> {
      const [main, host] = await Promise.all([containers.plan(context), processes.plan(context)]);
      return {
        ...main,
        changes: [...main.changes, ...host.changes],
        async launch(options): Promise<Stack> {
          // A process has no depends_on, so it waits for the containers, unless they are the ones that need it.
          const early = containersNameAProcess(context) ? await host.launch(options) : undefined;
          await early?.ready({ timeoutMs: options.readyTimeoutMs });
          const stack = await main.launch(options);
          // A process dials the containers by the compose files' ports as soon as it starts.
          const services = { ...stack.layout.services, ...early?.layout.services };
          context.ledger.update((record) => Object.assign(record, { layout: { ...stack.layout, services } }));
          await context.guards.syncPorts();
          if (early === undefined) await stack.ready({ timeoutMs: options.readyTimeoutMs });
          return joined(stack, early ?? (await host.launch(options)));
        },
      };
    },
    async attach(context, layout): Promise<Stack> {
      const part = (provider: Provider): Promise<Stack> => {
        const services = Object.entries(layout.services).filter(([, service]) => service.provider === provider.name);
        return provider.attach(context, { ...layout, services: Object.fromEntries(services) });
      };
      return joined(await part(containers), await part(processes));
    },
  };
}

function containersNameAProcess({ loaded: { manifest } }: RunContext): boolean {
  const { compose, processes = {} } = manifest.phases.launch ?? {};
  const keys = namedPortKeys({
    apiVersion: manifest.apiVersion,
    repo: manifest.repo,
    phases: { launch: { compose }, test: { actions: [] } },
  });
  return Object.keys(processes).some((name) => keys.includes(portKey(name)));
}

function joined(containers: Stack, processes: Stack): Stack {
  const both = async (act: (stack: Stack) => Promise<void>): Promise<void> => {
    await Promise.all([act(containers), act(processes)]);
  };
  const holder = (service: string): Stack =>
    Object.hasOwn(processes.layout.services, service) ? processes : containers;
  const layout: Layout = {
    ...containers.layout,
    services: { ...containers.layout.services, ...processes.layout.services },
  };
  return {
    layout,
    ready: (options) => both((stack) => stack.ready(options)),
    assertAlive: () => both((stack) => stack.assertAlive()),
    observe: (service) => holder(service).observe(service),
    logs: (service, options) => holder(service).logs(service, options),
    exec: (service, request) => holder(service).exec(service, request),
    refresh: () => both((stack) => stack.refresh()),
    stop: (signal) => both((stack) => stack.stop(signal)),
    detach(): void {
      containers.detach();
      processes.detach();
    },
  };
}
