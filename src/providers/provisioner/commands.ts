import type { RunContext, ShellCommand } from "../../context.js";
import { Failure, type ManifestPath, messageOf } from "../../errors.js";
import type { Program } from "../../host/programs.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Manifest } from "../../manifest/schema/manifest.js";
import { type Invocation, parseInvocation } from "../../platforms/docker/engine/compose-args.js";
import { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import type { PhaseName } from "../../result/schema.js";
import { LOOKING, STARTING } from "./command-claims.js";
import { type PlainCommand, plainCommands } from "./script.js";
import { modelAsWritten } from "./written.js";

export interface Source extends ShellCommand {
  at: ManifestPath;
  optional?: boolean;
}

/** A plain Compose command of the manifest, with the model that it acts on. */
export interface ResolvedCommand {
  at: ManifestPath;
  invocation: Invocation;
  model: ComposeModel;
  /** For one that starts services, what the same files give outside a run. */
  written?: ComposeModel;
}

type Commands = Pick<NonNullable<Manifest["phases"]["launch"]>, "steps" | "provisioner">;

/** The host commands of a phase, in the order in which they run. */
export function sourcesOf({ loaded }: RunContext, phase: PhaseName): Source[] {
  const { steps = [], provisioner } = (loaded.manifest.phases[phase] ?? {}) as Commands;
  return [
    ...steps.flatMap((step, index) => (step.service ? [] : [{ ...step, at: ["phases", phase, "steps", index] }])),
    ...(provisioner === undefined ? [] : [{ run: provisioner, at: ["phases", phase, "provisioner"] }]),
  ];
}

/**
 * Has Compose resolve each plain command with that command's own flags, folder and variables. One that cannot be
 * resolved yet, since an earlier command may write its files, is left out; so is any when `lenient`.
 */
export async function resolveCommands(
  context: RunContext,
  sources: Source[],
  lenient: boolean,
): Promise<ResolvedCommand[]> {
  const resolving = sources.flatMap((source, index) => {
    let shell: Program;
    try {
      shell = context.program(source);
    } catch (error) {
      // It names a value that only an earlier call gives.
      if (error instanceof Failure && (lenient || index > 0)) return [];
      throw error;
    }
    return plainCommands(shell.args.at(-1) ?? "").map((command) =>
      resolveCommand(context, source, command, shell).catch((error: unknown) => {
        if (!(error instanceof Failure)) throw error;
        if (lenient || index > 0 || command.afterOthers || source.optional) return undefined;
        throw new Failure(error.message, { at: source.at });
      }),
    );
  });
  return (await Promise.all(resolving)).filter((command) => command !== undefined);
}

async function resolveCommand(
  context: RunContext,
  source: Source,
  command: PlainCommand,
  shell: Program,
): Promise<ResolvedCommand | undefined> {
  const { programs, signal } = context;
  const { cwd, env, args } = await expand(context, command, shell);
  const invocation = parseInvocation(args);
  const { flags, project, verb, services } = invocation;
  // `-f -` reads what the script pipes in.
  if (LOOKING.includes(verb) || flags.includes("--file=-")) return undefined;
  const starts = STARTING.includes(verb);
  const name = project ?? env.COMPOSE_PROJECT_NAME;
  const chosen = starts || verb === "build" || verb === "pull" ? services : [];
  const [model, written] = await Promise.all([
    new ComposeCli({ programs, cwd, env, signal })
      .resolve([...flags, ...(project ? ["-p", project] : [])], { services: chosen })
      .catch((error: unknown) => {
        // Given only a name, `down` and its like find the project on the engine.
        if (starts || !name || !(error instanceof Failure)) throw error;
        return { name, services: {} };
      }),
    starts ? modelAsWritten(context, { cwd, env, flags, services }) : undefined,
  ]);
  context.secrets.inModel(model);
  return { at: source.at, invocation, model, written };
}

/** The shell itself expands the words. The script holds only `cd`, assignments and `printf`. */
async function expand(
  { programs, signal }: RunContext,
  { prelude, exported, words }: PlainCommand,
  shell: Program,
): Promise<{ cwd: string; env: Record<string, string>; args: string[] }> {
  const env = { ...shell.env };
  // A bare assignment reaches the command too when the variable was exported already.
  const names = [
    ...exported,
    ...prelude.flatMap((line) => /^(\w+)=/.exec(line)?.[1] ?? []).filter((name) => name in env),
  ];
  const print = ["printf '%s\\0'", '"$PWD"', ...names.map((name) => `"$${name}"`), ...words].join(" ");
  const script = ["set -e", ...prelude.map((line) => `${line} >/dev/null`), print].join("\n");
  const { exitCode, stdout, stderr } = await programs
    .capture({ ...shell, args: ["-c", script], signal })
    .catch((error: unknown) => {
      throw signal.aborted ? error : new Failure(messageOf(error));
    });
  if (exitCode !== 0) throw new Failure(stderr.trim());
  const [cwd = "", ...rest] = stdout.split("\0").slice(0, -1);
  for (const name of names) env[name] = rest.shift() ?? "";
  return { cwd, env: { ...env, PWD: cwd }, args: rest.slice(rest[1] === "compose" ? 2 : 1) };
}
