import type { ProviderDeclaration } from "./declaration.js";
declare const DECLARED: readonly [{
    readonly name: "compose";
    readonly schema: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniLiteral<true>, import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>, import("zod/mini").ZodMiniObject<{
        files: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>]>>;
        profiles: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>>;
        services: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>>;
        envFile: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>]>>;
        env: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        override: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniUnknown>>;
        build: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniBoolean<boolean>>;
        stopGrace: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniNumber<number>>;
        share: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>>;
        binds: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniEnum<{
            readonly: "readonly";
            copy: "copy";
            empty: "empty";
        }>>>;
    }, import("zod/v4/core").$strict>]>>;
    readonly platform: "docker";
    readonly capabilities: {
        readonly containers: true;
        readonly egress: true;
        readonly hardening: true;
        readonly reset: true;
    };
    readonly companions: readonly ["processes"];
    readonly share: (settings: string | true | string[] | {
        files?: string | string[] | undefined;
        profiles?: string[] | undefined;
        services?: string[] | undefined;
        envFile?: string | string[] | undefined;
        env?: Record<string, string> | undefined;
        override?: Record<string, unknown> | undefined;
        build?: boolean | undefined;
        stopGrace?: number | undefined;
        share?: string[] | undefined;
        binds?: Record<string, "readonly" | "copy" | "empty"> | undefined;
    } | undefined) => string[];
    readonly inputs: (settings: string | true | string[] | {
        files?: string | string[] | undefined;
        profiles?: string[] | undefined;
        services?: string[] | undefined;
        envFile?: string | string[] | undefined;
        env?: Record<string, string> | undefined;
        override?: Record<string, unknown> | undefined;
        build?: boolean | undefined;
        stopGrace?: number | undefined;
        share?: string[] | undefined;
        binds?: Record<string, "readonly" | "copy" | "empty"> | undefined;
    } | undefined) => {
        envFiles: string[];
        composeFiles: string[];
    };
    readonly commandEnvironment: ({ project }: import("./declaration.js").RunNames) => {
        COMPOSE_PROJECT_NAME: string;
    };
}, {
    readonly name: "kubernetes";
    readonly schema: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniObject<{
        manifests: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>]>>;
        kustomize: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
        helm: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniObject<{
            chart: import("zod/mini").ZodMiniString<string>;
            values: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniUnion<readonly [import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>]>>;
            set: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniUnknown>>;
        }, import("zod/v4/core").$strict>>;
        build: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        context: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
        share: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniArray<import("zod/mini").ZodMiniString<string>>>;
    }, import("zod/v4/core").$strict>>;
    readonly platform: "kubernetes";
    readonly capabilities: {
        readonly containers: true;
        readonly egress: "deny-all";
        readonly hardening: true;
    };
    readonly companions: readonly ["processes"];
    readonly exclusive: readonly ["live.namespace", "phases.launch.hardening.ephemeralStorage"];
    readonly unsupported: {
        readonly "phases.launch.egress.allow.*": "a NetworkPolicy knows no host names, and there is no egress proxy; only `allow: []` can be enforced";
        readonly "phases.launch.egress.credentials": "there is no egress proxy to add them";
        readonly "phases.launch.reset.*": "the cluster gives no way to save a volume's data and put it back";
        readonly "live.project": "it names a Compose project; write live.namespace";
        readonly "phases.launch.hardening.pids": "a pod cannot ask for a process limit; only the kubelet's podPidsLimit sets one";
    };
    readonly share: (settings: {
        manifests?: string | string[] | undefined;
        kustomize?: string | undefined;
        helm?: {
            chart: string;
            values?: string | string[] | undefined;
            set?: Record<string, unknown> | undefined;
        } | undefined;
        build?: Record<string, string> | undefined;
        context?: string | undefined;
        share?: string[] | undefined;
    } | undefined) => string[];
    readonly audit: ({ value, at }: import("../manifest/walk.js").Placed<unknown>, findings: import("../manifest/loader/findings.js").Findings) => void;
}, {
    readonly name: "processes";
    readonly schema: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniObject<{
        run: import("zod/mini").ZodMiniString<string>;
        env: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniRecord<import("zod/mini").ZodMiniString<string>, import("zod/mini").ZodMiniString<string>>>;
        cwd: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
        isolate: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniBoolean<boolean>>;
    }, import("zod/v4/core").$strict>>>;
    readonly platform: "host";
    readonly capabilities: {
        readonly containers: false;
        readonly egress: false;
        readonly hardening: false;
    };
    readonly services: (settings: unknown) => string[];
    readonly audit: ({ value, at }: import("../manifest/walk.js").Placed<unknown>, findings: import("../manifest/loader/findings.js").Findings) => void;
}, {
    readonly name: "provisioner";
    readonly schema: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
    readonly platform: "docker";
    readonly platformOptional: true;
    readonly capabilities: {
        readonly containers: true;
        readonly egress: false;
        readonly hardening: false;
    };
    readonly impliedBy: "steps";
    readonly tearsItselfDown: true;
    readonly unlabelled: true;
    readonly environment: ({ project, namedPorts }: import("./declaration.js").RunNames) => {
        COMPOSE_PROJECT_NAME: string;
    };
}];
/** Each built-in provider with its exact type, from which the manifest's types are derived. */
export type BuiltInProvider = (typeof DECLARED)[number];
export declare const BUILT_IN_PROVIDERS: readonly (ProviderDeclaration & Pick<BuiltInProvider, "schema">)[];
/** A manifest, which may be malformed, with the providers that its caller brought. A `LoadedManifest` is one. */
export interface ManifestAndProviders {
    manifest: unknown;
    providers?: readonly ProviderDeclaration[];
}
/** What the run record keeps of an outside provider: enough to read the manifest and release the run without its code. */
export type RecordedProvider = Pick<ProviderDeclaration, "name" | "capabilities" | "platform" | "companions">;
/** Those that add a key to `launch`. One with a built-in's name replaces its code, and not its declaration. */
export declare function outsideProviders(given?: readonly ProviderDeclaration[]): ProviderDeclaration[];
export declare function knownProviders(given?: readonly ProviderDeclaration[]): ProviderDeclaration[];
/** The providers that a manifest launches with: none, one, or one and then its companion. */
export declare function providersOf({ manifest, providers }: ManifestAndProviders): ProviderDeclaration[];
export declare function platformOf({ platform, capabilities }: ProviderDeclaration): string;
export declare function needsPlatform(loaded: ManifestAndProviders, platform: string): boolean;
/** What stands under the provider's key, as its schema gave it back. */
export declare function settingsOf<Settings>(provider: ProviderDeclaration<Settings>, { manifest }: ManifestAndProviders): Settings;
/** Undefined when some have names that only the run will know. */
export declare function declaredServices(loaded: ManifestAndProviders): string[] | undefined;
/** The entries of every `share` in the launch. */
export declare function sharedHazards(loaded: ManifestAndProviders): string[];
export {};
