import type { RunContext } from "../../context.js";
import { COMPOSE_PROJECT } from "../../isolation/labels.js";
import type { ComposeModel } from "../../isolation/model.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";

interface Files {
  cwd: string;
  env: Record<string, string>;
  flags: string[];
  services?: string[];
}

/** The model that the files give outside a run: with their own project name, and their own ports in place of leased ones. */
export async function modelAsWritten(
  context: RunContext,
  { cwd, env, flags, services }: Files,
): Promise<ComposeModel | undefined> {
  const { programs, signal, namedPorts } = context;
  const leased = [...namedPorts.values()].map(String);
  const { COMPOSE_PROJECT_NAME, ...unnamed } = env;
  const unleased = Object.fromEntries(Object.entries(unnamed).filter(([, value]) => !leased.includes(value)));
  const read = (variables: Record<string, string>): Promise<ComposeModel | undefined> =>
    new ComposeCli({ programs, cwd, env: variables, signal }).resolve(flags, { services }).catch(() => undefined);
  // The files may insist on a leased variable.
  return (await read(unleased)) ?? read(unnamed);
}

/** The same for a project that a script started. Compose notes its files on each container. */
export async function projectAsWritten(context: RunContext, project: string): Promise<ComposeModel | undefined> {
  const [container] = await (await engineOf(context)).containers.list({ label: [`${COMPOSE_PROJECT}=${project}`] });
  const noted = (name: string): string[] =>
    container?.Labels[`${COMPOSE_PROJECT}.${name}`]?.split(",").filter(Boolean) ?? [];
  const flags = [
    ...noted("config_files").map((file) => `--file=${file}`),
    ...noted("environment_file").map((file) => `--env-file=${file}`),
  ];
  const cwd = noted("working_dir").join(",");
  if (cwd === "") return undefined;
  return modelAsWritten(context, {
    cwd,
    env: context.environment(),
    flags: [...flags, `--project-directory=${cwd}`, "--profile=*"],
  });
}
