import type { Manifest } from "../manifest/schema/manifest.js";
import type { RunContext } from "../stack/context.js";
import type { Provider, ProviderName } from "../stack/provider.js";
import type { AttemptOptions } from "./options.js";
/** None, one, or `compose` and `processes`. Steps alone are a provisioner; beside another provider they only prepare. */
export declare function providerNames({ phases: { launch } }: Manifest): ProviderName[];
export declare function chooseProvider({ loaded, journal }: RunContext, { providers }: AttemptOptions): Promise<Provider | undefined>;
