import type { RunContext } from "../context.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Guard, GuardOptions } from "../platforms/guard.js";
import type { ProviderDeclaration } from "./declaration.js";
import { type RecordedProvider } from "./declarations.js";
import type { Discovered, DiscoveryContext, Provider } from "./provider.js";
/** The manifest's provider, joined with its companion if it has one. */
export declare function chooseProvider({ loaded, journal, }: Pick<RunContext, "loaded" | "journal">): Promise<Provider | undefined>;
/** One that replaces a built-in, and has no guard of its own, keeps the built-in's. */
export declare function openProviderGuards(context: RunContext, options: GuardOptions): Promise<Guard[]>;
/** The first stack that a built-in provider, or the named one, finds in a repo. */
export declare function discoverStack(context: DiscoveryContext, only?: string): Promise<(Discovered & {
    provider: string;
}) | undefined>;
export declare function recordProviders({ providers }: LoadedManifest): RecordedProvider[];
/** The caller's providers, and for each recorded one that it lacks, one that says so when it is asked for the stack. */
export declare function restoreProviders(recorded?: RecordedProvider[], own?: readonly ProviderDeclaration[]): ProviderDeclaration[];
