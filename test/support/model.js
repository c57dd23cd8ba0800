import { join, relative } from "node:path";
import { execaSync } from "execa";
import { within } from "../../src/isolation/paths.js";
import { publicationsOf } from "../../src/isolation/publications.js";
import { rewrite } from "../../src/isolation/rewrite.js";
import { composeCommand } from "../../src/platforms/docker/engine/compose-plugin.js";

export const nobody = { containers: [], networks: [], volumes: [], tags: new Map(), paths: [] };

/** What the real Compose makes of this YAML, as the project `run` in the folder /repo. */
export function resolved(yaml) {
  const [file, ...words] = composeCommand(process.env);
  const args = [...words, "-p", "run", "--project-directory", "/repo", "-f", "-", "config", "--format", "json"];
  return JSON.parse(execaSync(file, args, { input: yaml }).stdout);
}

const holds = (files, path) => files.some((file) => within(file, path));

function diskOf(contents, owners) {
  return {
    entries(folder) {
      const below = Object.keys(contents).filter((path) => path !== folder && within(path, folder));
      const names = new Set(below.map((path) => relative(folder, path).split("/")[0]));
      return [...names].map((name) => ({ name, kind: join(folder, name) in contents ? "file" : "folder" }));
    },
    header: (path) => contents[path] ?? "",
    owner: (path) => owners[path] ?? 1000,
  };
}

/** A made-up machine with these files: `tracked`, `unadded` and the ignored `files`. Any other path is a folder. */
function factsFor(
  model,
  { keys = [], tracked = [], unadded = [], files = {}, owners = {}, paths = {}, others, binds = {}, ...more } = {},
) {
  const contents = { ...Object.fromEntries([...tracked, ...unadded].map((path) => [path, "text"])), ...files };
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
    repo: {
      root: "/repo",
      status(path) {
        if (!within(path, "/repo")) return "unversioned";
        return holds(tracked, path) ? "tracked" : holds(unadded, path) ? "new" : "ignored";
      },
      isAllTracked: () => false,
      keptFolders: () => [],
    },
    disk: diskOf(contents, owners),
    liveData: [],
    imageVolumes: new Map(),
    bindModes: new Map(Object.entries(binds)),
    paths: { get: (path) => ({ real: path, kind: path in contents ? "file" : "folder", ...paths[path] }) },
    platforms: new Map(),
    newest: new Map(),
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
