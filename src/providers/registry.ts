import type { RunContext } from "../context.js";
import { Failure, UsageError } from "../errors.js";
import { keysThatEnforce } from "../manifest/audit/launch.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Guard, GuardOptions } from "../platforms/guard.js";
import type { ProviderDeclaration } from "./declaration.js";
import {
  type BuiltInProvider,
  outsideProviders,
  platformOf,
  providersOf,
  type RecordedProvider,
} from "./declarations.js";
import type { Discovered, DiscoveryContext, Provider } from "./provider.js";

/** Apart from the declarations, since a provider needs the manifest's types and those come from the declarations. */
const BUILT_IN: Record<BuiltInProvider["name"], () => Promise<Provider>> = {
  compose: async () => (await import("./compose/provider.js")).composeProvider,
  kubernetes: async () => (await import("./kubernetes/provider.js")).kubernetesProvider,
  processes: async () => (await import("./processes/provider.js")).processesProvider,
  provisioner: async () => (await import("./provisioner/provider.js")).provisionerProvider,
};

/** The manifest's provider, joined with its companion if it has one. */
export async function chooseProvider({
  loaded,
  journal,
}: Pick<RunContext, "loaded" | "journal">): Promise<Provider | undefined> {
  const [main, companion] = await Promise.all(
    providersOf(loaded).map(({ name }) => given(loaded, name) ?? builtIn(name)),
  );
  for (const capability of ["egress", "hardening"] as const) {
    if (loaded.manifest.phases.launch?.[capability] === undefined) continue;
    if (!main?.capabilities[capability]) {
      throw new Failure(`the ${main?.name} provider cannot enforce launch.${capability}`, {
        at: ["phases", "launch", capability],
        help: `launch the stack with ${keysThatEnforce(capability, loaded.providers)}`,
      });
    }
    if (companion) journal.warn(`launch.${capability} holds for containers only, not for launch.${companion.name}`);
  }
  return main && companion ? (await import("./beside.js")).beside(main, companion) : main;
}

/** One that replaces a built-in, and has no guard of its own, keeps the built-in's. */
export async function openProviderGuards(context: RunContext, options: GuardOptions): Promise<Guard[]> {
  const opening = providersOf(context.loaded).map(async ({ name }) => {
    const own = given(context.loaded, name);
    return (own?.guard ? own : await builtIn(name))?.guard?.(context, options);
  });
  return (await Promise.all(opening)).filter((guard) => guard !== undefined);
}

/** The first stack that a built-in provider, or the named one, finds in a repo. */
export async function discoverStack(
  context: DiscoveryContext,
  only?: string,
): Promise<(Discovered & { provider: string }) | undefined> {
  for (const provider of only === undefined ? Object.keys(BUILT_IN) : [only]) {
    const found = await (await builtIn(provider))?.discover?.(context);
    if (found) return { ...found, provider };
  }
  return undefined;
}

export function recordProviders({ providers }: LoadedManifest): RecordedProvider[] {
  return outsideProviders(providers).map((provider) => {
    const { name, capabilities, companions } = provider;
    return { name, capabilities, companions, platform: platformOf(provider) };
  });
}

/** The caller's providers, and for each recorded one that it lacks, one that says so when it is asked for the stack. */
export function restoreProviders(
  recorded: RecordedProvider[] = [],
  own: readonly ProviderDeclaration[] = [],
): ProviderDeclaration[] {
  const missing = recorded.filter(({ name }) => !own.some((provider) => provider.name === name));
  const placeholders = missing.map((provider): Provider => {
    const refuse = async (): Promise<never> => {
      throw new UsageError(
        `only the provider ${provider.name} can reach this stack, and it is not built in: ` +
          "pass it in `providers` to attachStack, or remove the stack with `testenv down`",
      );
    };
    return { ...provider, plan: refuse, attach: refuse };
  });
  return [...own, ...placeholders];
}

function given({ providers }: LoadedManifest, name: string): Provider | undefined {
  const found = providers?.find((provider) => provider.name === name);
  // To validate a manifest, a declaration is enough.
  if (found === undefined || ("plan" in found && "attach" in found)) return found as Provider | undefined;
  throw new UsageError(`the provider ${name} needs the methods plan and attach`);
}

function builtIn(name: string): Promise<Provider> | undefined {
  return Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name as keyof typeof BUILT_IN]() : undefined;
}
