import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { isCommand } from "../../actions/kinds/command/declaration.js";
import { actionShownAs } from "../../actions/shown-name.js";
import { git } from "../../host/git.js";
import { legible } from "../../manifest/placeholder.js";
import type { ActionResult } from "../../result/schema.js";
import type { Baseline } from "../decision/baseline.js";
import { hasDrifted } from "../decision/classify.js";
import { callsOutside } from "../decision/outside.js";
import { PYTHON_LIST, type Withheld } from "./base-supplies.js";
import { type BaseCheckout, linkedProgram, madeFromChange } from "./earlier-steps.js";
import type { PythonGuard } from "./python-guard.js";

export interface BaseSetting extends BaseCheckout {
  python: PythonGuard;
  /** The stored baseline, which may be an ancestor's. */
  stored: Baseline | undefined;
  /** Nothing was built or started from the change before the gate. */
  trustsOutside: boolean;
}

/** Why an action's failure on the base proves nothing: it may have run the change, or lacked what the change had. */
export async function doubtAbout(result: ActionResult, setting: BaseSetting): Promise<string | undefined> {
  const { loaded, env, supplies, root } = setting;
  const { manifest } = loaded;
  const action = actionShownAs(manifest, result.name);
  if (action && !result.service && callsOutside(action, manifest, env)) {
    return "it calls a server that the run did not start, which may be running this change";
  }
  const isOnHost = !result.service || manifest.phases.launch?.processes !== undefined;
  const stored = setting.stored?.actions.find(({ name }) => name === result.name);
  const contradicts = stored !== undefined && hasDrifted(stored, result);
  for (const withheld of supplies.withheld) {
    if (await mayHaveNeeded(result, withheld, { isOnHost, contradicts, checkout: setting.checkout }))
      return `it had no ${withheld.path}, since ${withheld.why}`;
  }
  if (supplies.changed.length === 0) return undefined;
  if (legible(JSON.stringify([action, manifest.phases.setup, manifest.phases.launch])).includes(`${root}/`)) {
    return `the manifest names ${root}, which holds this change: write {src} in its place`;
  }
  const isVouchedFor = setting.trustsOutside || (stored !== undefined && !contradicts);
  const made = !isVouchedFor && (await madeFromChange(result, setting));
  if (made) return made;
  if (!isOnHost) return undefined;
  const program = action && isCommand(action.invoke) && linkedProgram(action.invoke.run, setting);
  return program ? `the program ${program} is a link to this change` : pythonDoubt(result, setting);
}

async function mayHaveNeeded(
  result: ActionResult,
  { path, kind }: Withheld,
  { isOnHost, contradicts, checkout }: { isOnHost: boolean; contradicts: boolean; checkout: string },
): Promise<boolean> {
  // The run has made its own.
  if (existsSync(join(checkout, path))) return false;
  const name = basename(path);
  if (kind === "dependencies" && isOnHost) return true;
  const failures = [result, ...(result.tests ?? [])].map(({ failure }) => failure?.text ?? "");
  if (failures.some((text) => text.split(/[\s/'"]+/).includes(name))) return true;
  // Cases tell a missing file from a bug by their messages. An exit code or a status may not, and a
  // failure that overrules a stored pass must be beyond doubt.
  if ((result.tests || kind !== "build output") && !contradicts) return false;
  const readers = isOnHost ? [":!*ignore"] : ["*compose*.y*ml", "*Dockerfile*"];
  return (
    (await git(checkout, ["grep", "--quiet", "--word-regexp", "--fixed-strings", "-e", name, "--", ...readers])) !==
    undefined
  );
}

function pythonDoubt(result: ActionResult, { python, supplies, loaded, checkout }: BaseSetting): string | undefined {
  const { started, installed, ran } = python.seen();
  const file = ran.find((path) => supplies.changed.includes(path));
  if (file) return `Python ran this change's ${file}`;
  if (installed[0]) return `the Python package ${installed[0]} was installed from this change`;
  const isPython = started || JSON.stringify(result).includes(".py:");
  const list = supplies.packageLists.find((path) => PYTHON_LIST.test(basename(path)));
  const installs = /\b(?:install|sync|uv run|tox|nox)\b/.test(JSON.stringify(loaded.manifest.phases));
  if (isPython && list && !installs) return `it ran with the packages of this change, which edits ${list}`;
  const isInstallable = ["setup.py", "pyproject.toml"].some((name) => existsSync(join(checkout, name)));
  if (!isPython || started || !isInstallable) return undefined;
  return "its command replaces PYTHONPATH, so an editable install of this change cannot be ruled out: append to it instead";
}
