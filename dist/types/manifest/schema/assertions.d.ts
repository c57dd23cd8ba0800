import * as z from "zod/mini";
export declare const assertionSchema: z.ZodMiniDiscriminatedUnion<[z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"path_exists">;
} & {
    path: z.ZodMiniString<string>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"cmd_exit_zero">;
} & {
    run: z.ZodMiniString<string>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"containers_running">;
} & {
    count: z.ZodMiniInt;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"containers_remaining">;
} & {
    count: z.ZodMiniInt;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"ports_disjoint_from_live">;
} & {
    value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"docker_project_name">;
} & {
    pattern: z.ZodMiniString<string>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"file_parses">;
} & {
    path: z.ZodMiniString<string>;
    format: z.ZodMiniOptional<z.ZodMiniEnum<{
        json: "json";
        yaml: "yaml";
    }>>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"env_vars_present">;
} & {
    names: z.ZodMiniArray<z.ZodMiniString<string>>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"live_stack_unmodified">;
} & {
    value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"live_data_test_artifacts_zero">;
} & {
    value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"no_secret_residue">;
} & {
    value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"mcp_names_suffixed">;
} & {
    suffix: z.ZodMiniString<string>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"fully_projected_ports">;
} & {
    value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
}, z.core.$strict>, z.ZodMiniObject<{
    type: z.ZodMiniLiteral<"http_ok">;
} & {
    url: z.ZodMiniString<string>;
}, z.core.$strict>], "type">;
/** Each isolation check, with the phase that reports it and its description. */
export declare const isolationChecks: {
    readonly setup: {
        readonly disjointDockerProject: "No container of another owner has the run's project or container names.";
        readonly disjointDockerNetworks: "The run joins no network of another owner.";
        readonly disjointDockerVolumes: "The run mounts no volume of another owner.";
        readonly disjointPortSpace: "The run publishes no port that is taken.";
        readonly disjointDataDir: "The run writes to no host path that another owner's container mounts.";
        readonly allRequiredSecretsPresent: "Every secret that the profile requires is set.";
    };
    readonly launch: {
        readonly distinctDockerProject: "The launched containers are in a project of their own.";
        readonly fullyProjectedPorts: "Each container port is published once, on a port that the run chose.";
        readonly connectionManifestEmitted: "The file named by connection.emit was written by this run.";
    };
    readonly teardown: {
        readonly hostCommandsIsolated: "Commands on the host ran behind the guards, and no call of theirs was refused.";
        readonly liveStackUnmodified: "No container, network or volume of the live stack was removed or changed.";
        readonly liveDataTestArtifactsZero: "Live data holds neither the slot nor a marker.";
        readonly noSecretResidue: "No secret is in a log, the temp folder or a kept file.";
    };
};
type Switches<Name extends string> = Record<Name, z.ZodMiniOptional<z.ZodMiniBoolean>>;
export declare function isolationSwitches<Name extends string>(checks: Record<Name, string>): z.ZodMiniOptional<z.ZodMiniObject<Switches<Name>, z.core.$strict>>;
export type Assertion = z.infer<typeof assertionSchema>;
export type CheckedPhase = keyof typeof isolationChecks;
export type IsolationCheckName<Phase extends CheckedPhase = CheckedPhase> = Phase extends unknown ? keyof (typeof isolationChecks)[Phase] : never;
export {};
