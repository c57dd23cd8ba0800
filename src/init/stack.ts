import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve } from "node:path";
import { Failure, UsageError } from "../errors.js";
import { defaultFiles } from "../host/compose-files.js";
import { Programs } from "../host/programs.js";
import type { ComposeModel } from "../isolation/model.js";
import { ComposeCli } from "../platforms/docker/engine/compose-cli.js";
import { inheritedEnvironment } from "../run/environment.js";

/** What `init` knows of a repo's stack. */
export interface ReadStack {
  /** Where `.testenv` goes. */
  folder: string;
  repo: string;
  /** Relative to `folder`. Undefined leaves the choice to Compose. */
  files: string[] | undefined;
  /** It holds the values of variables, so nothing is copied from it unchecked. */
  model: ComposeModel;
  /** With `${VARIABLE}` as written. Some versions of Compose cannot give this for every file. */
  written: ComposeModel | undefined;
}

export async function readStack(start: string, given: string[] | undefined): Promise<ReadStack> {
  if (!existsSync(start) || !statSync(start).isDirectory()) throw new UsageError(`there is no folder ${start}`);
  const env = inheritedEnvironment(process.env, []);
  const files = given?.map((file) => locate(file, start)) ?? defaultFiles(start, env, []);
  if (files[0] === undefined) throw new UsageError(noComposeFile(start));
  const project = dirname(files[0]);
  // Compose searches upward, and the manifest belongs beside what it found.
  const folder = !given && start.startsWith(`${project}/`) ? project : start;

  const cli = new ComposeCli({ programs: new Programs(), cwd: folder, env, flags: ["--project-directory", project] });
  const flags = files.flatMap((file) => ["-f", file]);
  const [model, written] = await Promise.all([
    cli.resolve(flags),
    cli.resolve(flags, { services: ["--no-interpolate"] }).catch(() => undefined),
  ]);
  if (Object.keys(model.services).length === 0) {
    throw new Failure("the compose files start no service", {
      help: "if all have a profile, set COMPOSE_PROFILES in .env",
    });
  }
  // An override file is often one developer's own, and naming it would break every other checkout.
  const named = given || files.length === 1 ? files.map((file) => relative(folder, file)) : undefined;
  return { folder, repo: project === folder ? model.name : basename(folder), files: named, model, written };
}

function locate(file: string, folder: string): string {
  const found = [resolve(file), resolve(folder, file)].find((path) => existsSync(path));
  if (!found) throw new UsageError(`there is no compose file ${file}`);
  return found;
}

function noComposeFile(folder: string): string {
  const example = readdirSync(folder).find((name) => /compose.*\.ya?ml$/.test(name)) ?? "FILE";
  return `there is no compose.yaml in ${folder}; name the stack's files: testenv init --compose ${example}`;
}
