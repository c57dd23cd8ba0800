import type { Findings } from "../manifest/loader/findings.js";
import type { Placed } from "../manifest/walk.js";
export interface Capabilities {
    /** `exec` runs inside a container. */
    containers: boolean;
    /** `deny-all`: it has no gate, and enforces only `allow: []`. */
    egress: boolean | "deny-all";
    hardening: boolean;
    /** Its stack has `saveData` and `reset`. */
    reset?: boolean;
}
/** What is known of a provider without running it. `validate` loads this, so it must stay cheap. */
export interface ProviderDeclaration<Settings = unknown> {
    /** Its key under `phases.launch`. */
    readonly name: string;
    readonly capabilities: Capabilities;
    /** What its key takes. Default: anything. */
    readonly schema?: StandardSchema<Settings>;
    /** The platform that its stack runs on, and that removes it. Default: `docker` with `containers`, else `host`. */
    readonly platform?: string;
    /** Its stack may turn out not to be on that platform, so the run goes on when the platform does not answer. */
    readonly platformOptional?: boolean;
    /** Another key of `launch` that chooses it, in a manifest that names no provider. */
    readonly impliedBy?: string;
    /** Providers that may launch beside it. */
    readonly companions?: readonly string[];
    /** The manifest's teardown commands remove its stack, so `containers_remaining` counts what they left. */
    readonly tearsItselfDown?: boolean;
    /** Its instances carry no slot: that they are in the run's project is what makes them the run's. */
    readonly unlabelled?: boolean;
    /** Dotted paths of the manifest, outside its own key, that mean nothing without it. */
    readonly exclusive?: readonly string[];
    /** Dotted paths of the manifest that it cannot honour, each with the reason. */
    readonly unsupported?: Readonly<Record<string, string>>;
    /** Its services, where the manifest alone tells them. `validate` then knows a misspelt one. Any value may be null. */
    services?(settings: unknown): string[];
    /** Checks its key for what the schema cannot see. Any value may be null. */
    audit?(settings: Placed<unknown>, findings: Findings): void;
    /** The hazards that the manifest allows, such as `host-port:5432`. */
    share?(settings: Settings): readonly string[];
    /** The files, as written, from which its stack gets all its variables. Without it, the stack inherits the run's. */
    inputs?(settings: Settings): {
        envFiles: string[];
        composeFiles: string[];
    };
    /** Added to the environment of the manifest's commands, and of the provider's own programs. */
    environment?(run: RunNames): Record<string, string>;
    /** Added to that of the manifest's commands only. */
    commandEnvironment?(run: RunNames): Record<string, string>;
}
export interface RunNames {
    project: string;
    namedPorts: ReadonlyMap<string, number>;
}
/** The part of standardschema.dev that we call. Schemas of Zod, Valibot and ArkType have it. */
export interface StandardSchema<Output = unknown> {
    readonly "~standard": {
        validate(value: unknown): SchemaResult<Output> | Promise<SchemaResult<Output>>;
    };
}
type SchemaResult<Output> = {
    value: Output;
    issues?: undefined;
} | {
    issues: readonly SchemaIssue[];
};
export interface SchemaIssue {
    message: string;
    path?: readonly (PropertyKey | {
        key: PropertyKey;
    })[];
    /** Zod's list of unknown keys. */
    keys?: readonly string[];
}
export {};
