import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate, pullRequest, withActions } from "../gate/pipeline/project.js";
import { write } from "../support/repo.js";

const FINDER = (dir) => `import sys, importlib.util
MAPPING = {"lib": "${dir}/src/lib"}
class Finder:
    def find_spec(name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, MAPPING[name] + ".py") if name in MAPPING else None
sys.meta_path.append(Finder)
`;
const excused = { broken: "regression", known: "known-failure" };
const doubted = { broken: "new-failure", known: "new-failure" };

test.each([
  ["a path", (dir) => ({ "lib.pth": `${dir}/src` }), excused],
  ["a finder", (dir) => ({ "lib.pth": "import __editable___lib", "__editable___lib.py": FINDER(dir) }), excused],
  ["another tool's finder", (dir) => ({ "lib.pth": "import other", "other.py": FINDER(dir) }), doubted],
  [
    "a copy",
    (dir) => ({ "lib.py": "x = 2", "lib-1.dist-info/direct_url.json": JSON.stringify({ url: `file://${dir}` }) }),
    doubted,
  ],
])("a package installed as %s does not make the base test the change", async (_, installed, expected) => {
  const check = (value) => `.venv/bin/python -B -c 'import lib; assert ${value}'`;
  const actions = withActions({ broken: check("lib.x == 1"), known: check("False") });
  const { dir } = pullRequest({ ...actions, ".gitignore": ".venv", "src/lib.py": "x = 1" }, { "src/lib.py": "x = 2" });
  execFileSync("python3", ["-m", "venv", "--without-pip", join(dir, ".venv")]);
  const site = execFileSync(join(dir, ".venv/bin/python"), ["-c", "import site; print(site.getsitepackages()[0])"]);
  write(site.toString().trim(), installed(dir));
  expect((await gate(dir, ["--retries", "0"])).classes).toEqual(expected);
});
