import { dirname, resolve } from "node:path";
import type { RunContext } from "../../../context.js";
import { defaultFiles } from "../../../host/compose-files.js";
import type { ComposeModel } from "../../../isolation/model.js";
import { renderText } from "../../../manifest/template.js";
import type { Ledger } from "../../../ownership/record.js";
import { composeOptions } from "../../../providers/compose/declaration.js";
import { ComposeCli } from "../engine/compose-cli.js";

type Reading = { model?: ComposeModel; complete: boolean };

const readings = new WeakMap<Ledger, Promise<Reading>>();

/**
 * The stack as a plain `docker compose up` in the user's checkout would start it, with every profile on: what the
 * live stack is a copy of. Undefined while there are no compose files that Compose can read.
 */
export async function readOwnStack(context: RunContext): Promise<ComposeModel | undefined> {
  return (await (readings.get(context.ledger) ?? remember(context))).model;
}

/** Its name as the files give it now, for which they are read again. Undefined unless Compose can read all of them. */
export async function readOwnProject(context: RunContext): Promise<string | undefined> {
  const { model, complete } = await remember(context);
  return complete ? model?.name : undefined;
}

function remember(context: RunContext): Promise<Reading> {
  const reading = read(context).then((found) => {
    // A step of setup may yet write the files, or the .env that they need.
    if (!found.complete) readings.delete(context.ledger);
    return found;
  });
  readings.set(context.ledger, reading);
  return reading;
}

async function read(context: RunContext): Promise<Reading> {
  const { place, loaded, programs, signal, scope } = context;
  const options = composeOptions(loaded.manifest.phases.launch?.compose ?? true);
  const { COMPOSE_PROJECT_NAME: named, ...unnamed } = context.environment();
  const env = named === undefined || named === place.project ? unnamed : { ...unnamed, COMPOSE_PROJECT_NAME: named };
  for (const cwd of new Set([place.origin ?? place.src, place.workdir])) {
    const paths = (written: string | string[] = []): string[] =>
      [written].flat().map((text) => resolve(cwd, renderText(text, scope)));
    const resolveWith = async (configFlags: string[]): Promise<ComposeModel | undefined> => {
      const envFiles = paths(options.envFile);
      const files = options.files ? paths(options.files) : defaultFiles(cwd, env, envFiles);
      if (files[0] === undefined) return undefined;
      const flags = [...envFiles.flatMap((file) => ["--env-file", file]), ...files.flatMap((file) => ["-f", file])];
      const cli = new ComposeCli({ programs, cwd, env, signal, flags: ["--project-directory", dirname(files[0])] });
      return cli.resolve([...flags, "--profile", "*"], { services: configFlags });
    };
    const model = await resolveWith([]).catch(() => undefined);
    if (model) return { model, complete: true };
    // Names that are written out need neither variables nor env files.
    const literal = await resolveWith(["--no-interpolate"]).catch(() => undefined);
    if (literal) return { model: literal, complete: false };
  }
  return { complete: false };
}
