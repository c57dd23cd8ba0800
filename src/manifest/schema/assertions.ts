import * as z from "zod/mini";
import { about, count, maybe, text, variableName } from "./scalars.js";

const value = maybe("Leave out, or write true.", z.literal(true));

function assertion<const Type extends string, Shape extends z.core.$ZodLooseShape>(
  type: Type,
  description: string,
  shape: Shape,
): z.ZodMiniObject<{ type: z.ZodMiniLiteral<Type> } & Shape, z.core.$strict> {
  return z.strictObject({ type: about(description, z.literal(type)), ...shape });
}

export const assertionSchema = z.discriminatedUnion("type", [
  assertion("path_exists", "A file or folder exists.", { path: about("Relative to {workdir}.", text) }),
  assertion("cmd_exit_zero", "A command exits with 0.", { run: about("A sh command, run in {workdir}.", text) }),
  assertion("containers_running", "Exactly this many of the run's containers are running.", {
    count: about("How many.", count),
  }),
  assertion("containers_remaining", "Exactly this many of the run's containers exist, running or not.", {
    count: about("How many.", count),
  }),
  assertion("ports_disjoint_from_live", "No host port of the run is one that another container publishes.", { value }),
  assertion("docker_project_name", "The Compose project's name matches a pattern.", {
    pattern: about("The name itself, a glob with *, or a regular expression.", text),
  }),
  assertion("file_parses", "A file is valid JSON or YAML.", {
    path: about("Relative to {workdir}.", text),
    format: maybe("Default: json.", z.enum(["json", "yaml"])),
  }),
  assertion("env_vars_present", "Environment variables are set and not empty.", {
    names: about("Their names.", z.array(variableName).check(z.minLength(1))),
  }),
  assertion("live_stack_unmodified", "No container, network or volume of the live stack was removed or changed.", {
    value,
  }),
  assertion("live_data_test_artifacts_zero", "Live data holds neither the slot nor a marker.", { value }),
  assertion("no_secret_residue", "No secret is in a log, the temp folder or a kept file.", { value }),
  assertion("mcp_names_suffixed", "Every MCP server name in the connection manifest ends with a suffix.", {
    suffix: about("The suffix, such as -dev.", text),
  }),
  assertion("fully_projected_ports", "Each container port is published once, on a port that the run chose.", { value }),
  assertion("http_ok", "A GET request is answered with 2xx.", { url: about("A URL, or TARGET/path.", text) }),
]);

/** Each isolation check, with the phase that reports it and its description. */
export const isolationChecks = {
  setup: {
    disjointDockerProject: "No container of another owner has the run's project or container names.",
    disjointDockerNetworks: "The run joins no network of another owner.",
    disjointDockerVolumes: "The run mounts no volume of another owner.",
    disjointPortSpace: "The run publishes no port that is taken.",
    disjointDataDir: "The run writes to no host path that another owner's container mounts.",
    allRequiredSecretsPresent: "Every secret that the profile requires is set.",
  },
  launch: {
    distinctDockerProject: "The launched containers are in a project of their own.",
    fullyProjectedPorts: "Each container port is published once, on a port that the run chose.",
    connectionManifestEmitted: "The file named by connection.emit was written by this run.",
  },
  teardown: {
    hostCommandsIsolated: "Commands on the host ran behind the guards, and no call of theirs was refused.",
    liveStackUnmodified: "No container, network or volume of the live stack was removed or changed.",
    liveDataTestArtifactsZero: "Live data holds neither the slot nor a marker.",
    noSecretResidue: "No secret is in a log, the temp folder or a kept file.",
  },
} as const;

type Switches<Name extends string> = Record<Name, z.ZodMiniOptional<z.ZodMiniBoolean>>;

export function isolationSwitches<Name extends string>(
  checks: Record<Name, string>,
): z.ZodMiniOptional<z.ZodMiniObject<Switches<Name>, z.core.$strict>> {
  const entries = Object.entries<string>(checks).map(([name, description]) => [name, maybe(description, z.boolean())]);
  const shape = Object.fromEntries(entries) as Switches<Name>;
  return maybe("Switches for this phase's isolation checks. An omitted key is true.", z.strictObject(shape));
}

export type Assertion = z.infer<typeof assertionSchema>;
export type CheckedPhase = keyof typeof isolationChecks;
export type IsolationCheckName<Phase extends CheckedPhase = CheckedPhase> = Phase extends unknown
  ? keyof (typeof isolationChecks)[Phase]
  : never;
