import { execaSync } from "execa";
import { composeCommand } from "../../src/docker/compose-plugin.js";
import { within } from "../../src/isolation/paths.js";
import { publicationsOf } from "../../src/isolation/publications.js";
import { rewrite } from "../../src/isolation/rewrite.js";

export const nobody = { containers: [], networks: [], volumes: [], tags: new Map(), paths: [] };

/** What the real Compose makes of this YAML, as the project `run` in the folder /repo. */
export function resolved(yaml) {
  const [file, ...words] = composeCommand(process.env);
  const args = [...words, "-p", "run", "--project-directory", "/repo", "-f", "-", "config", "--format", "json"];
  return JSON.parse(execaSync(file, args, { input: yaml }).stdout);
}

/** A made-up machine, on which every path is a folder unless `paths` says otherwise and git tracks `tracked`. */
function factsFor(model, { keys = [], tracked = [], paths = {}, others, binds = {}, ...more } = {}) {
  const ports = publicationsOf(model, keys).list.map((it, index) => {
    const port = 20_000 + index;
    return { ...it, port, range: [port, port] };
  });
  return {
    ownProject: "live",
    labels: { "dev.testenv.slot": "slot" },
    build: true,
    share: [],
    others: { ...nobody, ...others },
    ports,
    bindAddress: "127.0.0.1",
    engineElsewhere: false,
    routes: [],
    random: () => 0.5,
    workdir: "/repo",
    scratch: "/scratch",
    copies: "/scratch/binds",
    ownFolders: ["/scratch/data"],
    repo: { root: "/repo", tracks: (path) => tracked.some((file) => within(file, path)) },
    bindModes: new Map(Object.entries(binds)),
    paths: { get: (path) => ({ real: path, kind: "folder", ...paths[path] }) },
    platforms: new Map(),
    dockerfiles: new Map(),
    ...more,
  };
}

/** Runs the rules on a compose file, or on a model. */
export function isolated(source, facts) {
  const model = typeof source === "string" ? resolved(source) : source;
  const draft = rewrite(model, factsFor(model, facts));
  const warnings = draft.changes.filter(({ warning }) => warning).map(({ message }) => message);
  return { ...draft.model, changes: draft.changes, refusals: draft.refusals, draft, warnings };
}
