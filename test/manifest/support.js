import { checkManifest } from "../../src/manifest/load.js";
import { validateManifest } from "../../src/manifest/validate.js";
import { folder } from "../support/repo.js";

/** A scope whose earlier steps gave these responses. */
export function scopeWith(values = {}, { params = {}, replies = {} } = {}) {
  return {
    fixed: (name) => (name === "workdir" ? "/my work/it's" : `<${name}>`),
    port: (key) => ({ api: 4001, my_db_5432: 4002 })[key],
    secret: (name) => `secret of ${name}`,
    param: (name) => params[name],
    values: new Map(Object.entries(values)),
    replies: new Map(Object.entries(replies)),
  };
}

/** A valid manifest, but for what is given. */
export function manifestWith({ phases, action, ...rest } = {}) {
  const test = { actions: [{ name: "a", invoke: { run: "true" }, ...action }] };
  return { apiVersion: "testenv/v1", repo: "shop", ...rest, phases: { test, ...phases } };
}

/** The text of a manifest whose actions are these lines. They start on line 6. */
export function textWith(actions, after = "") {
  const lines = actions.split("\n").map((line) => `      ${line}\n`);
  return `apiVersion: testenv/v1\nrepo: shop\nphases:\n  test:\n    actions:\n${lines.join("")}${after}`;
}

/** Every problem as one line, errors first. */
export function problemsOf(raw) {
  const { errors, warnings } = validateManifest(raw);
  const line = ({ path, code, message }) => `${code} at ${path.replace("phases.test.actions.", "")}: ${message}`;
  return [...errors.map(line), ...warnings.map((warning) => `warning: ${line(warning)}`)];
}

/** Every `[name, schema]` under a `properties` of a JSON Schema. */
export function fieldsOf(schema) {
  if (typeof schema !== "object" || schema === null) return [];
  return [...Object.entries(schema.properties ?? {}), ...Object.values(schema).flatMap(fieldsOf)];
}

/** Checks a manifest whose `test` is these lines, which start on line 5, in a folder with these files. */
export function suiteWith(lines, files = {}, top = "") {
  const text = `apiVersion: testenv/v1\nrepo: shop\nphases:\n  test:\n${lines.replace(/^/gm, "    ")}\n${top}`;
  const dir = folder({ ".testenv/manifest.yaml": text, ...files });
  const { loaded, errors, warnings } = checkManifest(undefined, { cwd: dir });
  const line = ({ file, line, message }) => `${file.replace(".testenv/manifest.yaml", "")}:${line} ${message}`;
  const actions = loaded?.manifest.phases.test.actions;
  return {
    dir,
    loaded,
    actions,
    names: actions?.map(({ name }) => name),
    errors,
    problems: [...errors, ...warnings].map(line),
  };
}
