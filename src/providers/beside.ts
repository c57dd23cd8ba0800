import type { RunContext } from "../context.js";
import { StaleStackError } from "../errors.js";
import { namedPortKeys, portKey } from "../manifest/uses.js";
import { crashesOf } from "./crashes.js";
import { providersOf, settingsOf } from "./declarations.js";
import { fetchFiles } from "./files.js";
import type { Layout } from "./layout.js";
import type { Plan, Provider, Sources, Stack } from "./provider.js";

/** A provider and its companion, such as containers and host processes, as one. */
export function beside(main: Provider, companion: Provider): Provider {
  const update = main.update?.bind(main);
  return {
    name: main.name,
    capabilities: main.capabilities,
    settings: main.settings?.bind(main),
    update:
      update &&
      (async (context, layout, request) => {
        const updated = await update(context, layout, request);
        const own = await (await companion.plan(context)).sources?.(layout);
        return { ...updated, sources: own ? withCompanion(updated.sources, own) : updated.sources };
      }),
    async plan(context): Promise<Plan> {
      const [mainPlan, companionPlan] = await Promise.all([main.plan(context), companion.plan(context)]);
      return {
        ...mainPlan,
        changes: [...mainPlan.changes, ...companionPlan.changes],
        refusals: [...mainPlan.refusals, ...companionPlan.refusals],
        async sources(layout) {
          const [first, second] = await Promise.all([mainPlan.sources?.(layout), companionPlan.sources?.(layout)]);
          return first && second && withCompanion(first, second);
        },
        async launch(options): Promise<Stack> {
          // A process has no depends_on, so it waits for the containers, unless they are the ones that need it.
          const early = namesCompanion(context, main, companion) ? await companionPlan.launch(options) : undefined;
          await early?.ready({ timeoutMs: options.readyTimeoutMs });
          const stack = await mainPlan.launch(options);
          // A process dials the containers by the compose files' ports as soon as it starts.
          const services = { ...stack.layout.services, ...early?.layout.services };
          context.ledger.update((record) => Object.assign(record, { layout: { ...stack.layout, services } }));
          await context.guards.syncPorts();
          if (early === undefined) await stack.ready({ timeoutMs: options.readyTimeoutMs });
          return joined(stack, early ?? (await companionPlan.launch(options)));
        },
      };
    },
    async attach(context, layout): Promise<Stack> {
      const part = (provider: Provider): Promise<Stack> => {
        const services = Object.entries(layout.services).filter(([, service]) => service.provider === provider.name);
        return provider.attach(context, { ...layout, services: Object.fromEntries(services) });
      };
      return joined(await part(main), await part(companion));
    },
  };
}

function withCompanion(main: Sources, { mounted, builtIn }: Sources): Sources {
  return { ...main, mounted: [...main.mounted, ...mounted], builtIn: [...main.builtIn, ...builtIn] };
}

/** Whether the main provider's settings hold the port of one of the companion's services. */
function namesCompanion({ loaded }: RunContext, main: Provider, companion: Provider): boolean {
  const { apiVersion, repo } = loaded.manifest;
  const launch = { [main.name]: settingsOf(main, loaded) };
  const keys = namedPortKeys({ apiVersion, repo, phases: { launch, test: { actions: [] } } });
  const services = providersOf(loaded)[1]?.services?.(settingsOf(companion, loaded)) ?? [];
  return services.some((name) => keys.includes(portKey(name)));
}

function joined(main: Stack, companion: Stack): Stack {
  const both = async (act: (stack: Stack) => Promise<void>): Promise<void> => {
    await Promise.all([act(main), act(companion)]);
  };
  const holder = (service: string): Stack => (Object.hasOwn(companion.layout.services, service) ? companion : main);
  const layout: Layout = {
    ...main.layout,
    services: { ...main.layout.services, ...companion.layout.services },
  };
  return {
    layout,
    ready: (options) => both((stack) => stack.ready(options)),
    assertAlive: () => both((stack) => stack.assertAlive()),
    watchCrashes: (options) => both(async (stack) => stack.watchCrashes?.(options)),
    crashes: async () => (await Promise.all([crashesOf(main), crashesOf(companion)])).flat(),
    observe: (service) => holder(service).observe(service),
    logs: (service, options) => holder(service).logs(service, options),
    exec: (service, request) => holder(service).exec(service, request),
    fetchFiles: (service, wanted) => fetchFiles(holder(service), service, wanted),
    refresh: () => both((stack) => stack.refresh()),
    sync: async (service, request) => (await holder(service).sync?.(service, request)) ?? "rebuild",
    async restart(services): Promise<void> {
      for (const stack of [main, companion]) {
        const own = services.filter((service) => holder(service) === stack);
        if (own.length === 0) continue;
        if (!stack.restart) throw new StaleStackError(`${own.join(", ")} cannot be restarted`);
        await stack.restart(own);
      }
    },
    stop: (signal) => both((stack) => stack.stop(signal)),
    detach(): void {
      main.detach();
      companion.detach();
    },
  };
}
