import { existsSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf } from "../errors.js";
import type { Refusal } from "../isolation/outcome.js";
import { manifestsIn, parseManifest } from "../manifest/load.js";
import { showPlan } from "../run/plan.js";
import { judgeDiscovered, judgeServices } from "./checks.js";
import { type Draft, manifestText } from "./manifest.js";
import { profileNotes } from "./profiles.js";
import { findOtherStack, type ReadStack, readStack, type StackFiles } from "./stack.js";
import { suitesIn } from "./suites.js";
import { draftWorkflow } from "./workflow.js";

export interface Initialised {
  written: string[];
  /** Files that were there already, and are as they were. */
  kept: string[];
  /** What `run` will refuse until the user decides. */
  refusals: Refusal[];
  notes: string[];
}

const SECRET_NAME = /PASS|SECRET|TOKEN|CREDENTIAL|(^|_)KEY$/i;

/** Writes a first manifest for a folder's stack, and the workflow. It never overwrites. */
export async function init(start: string, options: StackFiles & { workflow: boolean }): Promise<Initialised> {
  const { folder, ...stack } = await draftStack(resolve(start), options);
  const { secrets, discovered } = stack;
  const done: Initialised = { written: [], kept: [], refusals: [], notes: [...(discovered?.notes ?? [])] };

  const [file = join(folder, ".testenv/manifest.yaml")] = manifestsIn(folder);
  const draft: Draft = { ...stack, refusals: [], suites: suitesIn(folder) };
  if (!existsSync(file)) {
    if (stack.profiles) done.notes.push(...profileNotes(stack.profiles));
    const loaded = parseManifest(manifestText(draft), { file, src: folder });
    try {
      done.refusals = (await showPlan(loaded, {})).refusals;
    } catch (error) {
      done.notes.push(`The stack could not be planned here, so \`run\` may still refuse it: ${messageOf(error)}`);
    }
  }
  create(file, manifestText({ ...draft, refusals: done.refusals }), done);
  const emptied = done.refusals.flatMap(({ bind }) => bind ?? []);
  if (emptied.length > 0) {
    done.notes.push(`Check \`binds\` in the manifest: runs will start without what is in ${emptied.join(", ")}`);
    done.refusals = done.refusals.filter(({ bind }) => bind === undefined);
  }

  if (options.workflow) {
    const { path, text, notes } = await draftWorkflow(folder, secrets, discovered?.workflowSteps);
    create(path, text, done);
    done.notes.push(...notes);
  }
  return done;
}

async function draftStack(start: string, options: StackFiles): Promise<Omit<Draft, "refusals"> & { folder: string }> {
  const discovered = await findOtherStack(start, options);
  if (discovered) {
    const services = judgeDiscovered(discovered);
    return { folder: start, repo: basename(start), files: undefined, secrets: [], services, discovered };
  }
  const stack = await readStack(start, options);
  const { folder, repo, files, envFiles, profiles } = stack;
  return { folder, repo, files, envFiles, profiles, secrets: secretsOf(stack), services: judgeServices(stack) };
}

/** Variables that the compose files read, that are named like a secret, and that this shell supplies. */
function secretsOf({ written }: ReadStack): string[] {
  const filled = [...JSON.stringify(written ?? {}).matchAll(/\$\$|\$\{?([A-Za-z_]\w*)/g)].flatMap(
    ([, name]) => name ?? [],
  );
  const passed = Object.values(written?.services ?? {}).flatMap(({ environment = {} }) =>
    Object.entries(environment).flatMap(([name, value]) => (value === null ? [name] : [])),
  );
  return [...new Set([...filled, ...passed])].filter((name) => SECRET_NAME.test(name) && process.env[name]).sort();
}

function create(path: string, text: string, { written, kept }: Initialised): void {
  if (lstatSync(path, { throwIfNoEntry: false })) return void kept.push(path);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { flag: "wx" });
  written.push(path);
}
