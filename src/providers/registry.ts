import type { RunContext } from "../context.js";
import { Failure } from "../errors.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { Provider, ProviderName } from "./provider.js";

const PROVIDERS: Record<ProviderName, () => Promise<Provider>> = {
  compose: async () => (await import("./compose/provider.js")).composeProvider,
  provisioner: async () => (await import("./provisioner/provider.js")).provisionerProvider,
  processes: async () => (await import("./processes/provider.js")).processesProvider,
};

/** None, one, or `compose` and `processes`. Steps alone are a provisioner; beside another provider they only prepare. */
export function providerNames({ phases: { launch = {} } }: Manifest): ProviderName[] {
  const named = (["compose", "provisioner", "processes"] as const).filter((name) => launch[name] !== undefined);
  return named.length === 0 && launch.steps !== undefined ? ["provisioner"] : named;
}

export async function chooseProvider(
  { loaded, journal }: RunContext,
  providers?: Partial<Record<ProviderName, Provider>>,
): Promise<Provider | undefined> {
  const [first, second] = await Promise.all(
    providerNames(loaded.manifest).map((name) => providers?.[name] ?? PROVIDERS[name]()),
  );
  for (const capability of ["egress", "hardening"] as const) {
    if (loaded.manifest.phases.launch?.[capability] === undefined) continue;
    if (!first?.capabilities[capability]) {
      throw new Failure(`the ${first?.name} provider cannot enforce launch.${capability}`, {
        at: ["phases", "launch", capability],
        help: "launch the stack with launch.compose",
      });
    }
    if (second !== undefined) journal.warn(`launch.${capability} holds for containers only, not for launch.processes`);
  }
  return first && second ? (await import("./processes/beside.js")).beside(first, second) : first;
}
