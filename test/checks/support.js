import { folder, manifest, unique } from "../support/repo.js";

export const idle = { image: "testbox:1", command: "sleep 600" };

/** A repo with these files and this manifest, whose `repo` is `name`. */
export function repo(fields, files = {}) {
  const name = fields.repo ?? unique("repo");
  return { name, dir: folder({ ...files, ...manifest({ ...fields, repo: name }) }) };
}

/** A test phase whose one action runs these commands, unguarded: the checks are what is tested. */
export function doing(...commands) {
  return { actions: [{ name: "do", invoke: { run: ["set -e", ...commands].join("\n"), isolate: false } }] };
}

/** Each assertion of a phase as `status: detail`, with the repo's folder and the slot taken out. */
export function assertionsOf(outcome, phase, dir) {
  return outcome.phase(phase).assertions.map((finding) => said(finding, outcome, dir));
}

export function said({ status, detail }, { result }, dir) {
  const text = `${status}: ${detail}`.replaceAll(result.slot, "SLOT");
  return dir ? text.replaceAll(dir, ".") : text;
}
