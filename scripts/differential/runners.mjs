// One small project, written out for each test runner.
//
// A project is { values, files, flags, gate, around }. `values` is the code under test, and `around` a script with
// RUNNER in it. A file is { top, setUp, tests }, and a test is { group, title, does, only }.
// `does` and `setUp` list steps, each [KIND, ...ARGUMENTS] of `STEPS` below.
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { stringify } from "yaml";

const root = resolve(import.meta.dirname, "../..");
const quoted = JSON.stringify;

const entryPoints = [join(root, "src/init/suites.ts")];
const [bundled] = buildSync({ entryPoints, bundle: true, write: false, platform: "node", format: "esm" }).outputFiles;
/** The actions that `init` and the docs give. */
export const { SUITES } = await import(`data:text/javascript;base64,${btoa(bundled.text)}`);

/** What a test can do, in JavaScript and in Python. `world` stands for all that lies outside the repository. */
const STEPS = {
  equals: (key, value) => [`assert.strictEqual(shop.${key}, ${value});`, `assert shop.${key} == ${value}`],
  sets: (key, value) => [`shop.${key} = ${value};`, `shop.${key} = ${value}`],
  copies: (key, from) => [`shop.${key} = shop.${from};`, `shop.${key} = shop.${from}`],
  asks: (name) => [`world.ask(${quoted(name)});`, `world.ask(${quoted(name)})`],
  raises: (text) => [`throw new Error(${quoted(text)});`, `raise RuntimeError(${quoted(text)})`],
  quits: () => ["process.exit(0);", "os._exit(0)"],
};

/** `$WORLD/NAME` holds the answers to give in turn, round and round: `x` is a failure. Each question is counted. */
const WORLD = {
  "world.cjs": `const fs = require("node:fs");
exports.ask = (name) => {
  const file = process.env.WORLD + "/" + name;
  fs.appendFileSync(file + ".asked", ".");
  const answers = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : ".";
  if (answers[(fs.statSync(file + ".asked").size - 1) % answers.length] === "x") throw new Error(name + " did not answer");
};
`,
  "world.py": `import os
def ask(name):
    file = os.environ["WORLD"] + "/" + name
    with open(file + ".asked", "a") as asked:
        asked.write(".")
    answers = open(file).read() if os.path.exists(file) else "."
    if answers[(os.path.getsize(file + ".asked") - 1) % len(answers)] == "x":
        raise ConnectionError(name + " did not answer")
`,
};

const script = ({ head, before, extension = "js" }) => ({
  path: (name) => `test/${name}.test.${extension}`,
  shared: (values) => ({
    "package.json": "{}\n",
    "world.cjs": WORLD["world.cjs"],
    "shop.cjs": `module.exports = ${quoted(values, undefined, 2)};\n`,
  }),
  comment: "// A comment.",
  missingImport: 'require("../missing.cjs");',
  file({ top = [], setUp, tests }) {
    const body = (steps) => steps.map(([kind, ...rest]) => `    ${STEPS[kind](...rest)[0]}\n`).join("");
    const groups = [...new Set(tests.map(({ group }) => group))].map((group, index) => {
      const hook = setUp && index === 0 ? `  ${before}(() => {\n${body(setUp)}  });\n` : "";
      const own = tests.filter((test) => test.group === group);
      const its = own.map(
        ({ title, does, only }) => `  it${only ? ".only" : ""}(${quoted(title)}, () => {\n${body(does)}  });\n`,
      );
      return `describe(${quoted(group)}, () => {\n${hook}${its.join("")}});\n`;
    });
    const imports =
      'const assert = require("node:assert"), shop = require("../shop.cjs"), world = require("../world.cjs");';
    return [...head, imports, ...top, ...groups].join("\n");
  },
});

const python = {
  path: (name) => `tests/test_${name}.py`,
  shared: (values) => ({
    "world.py": WORLD["world.py"],
    "shop.py": Object.entries(values)
      .map(([key, value]) => `${key} = ${value}\n`)
      .join(""),
  }),
  comment: "# A comment.",
  missingImport: "import missing",
  file({ top = [], setUp, tests }) {
    const body = (steps) => steps.map(([kind, ...rest]) => `        ${STEPS[kind](...rest)[1]}\n`).join("");
    const word = (text) => text.replace(/\W/g, "_");
    const groups = [...new Set(tests.map(({ group }) => group))].map((group, index) => {
      const hook = setUp && index === 0 ? `    def setup_class(self):\n${body(setUp)}` : "";
      // A title that is no identifier becomes the id of a parameter.
      const method = ({ title, does }) =>
        /^[\w ]+$/.test(title)
          ? `    def test_${word(title)}(self):\n${body(does)}`
          : `    @pytest.mark.parametrize("_", [${quoted(title)}])\n    def test_${word(title)}(self, _):\n${body(does)}`;
      const methods = tests.filter((test) => test.group === group).map(method);
      return `class Test_${word(group)}:\n${hook}${methods.join("\n")}`;
    });
    return ["import os, pytest, shop, world", ...top, ...groups].join("\n");
  },
};

const requireInModule = [
  'import { createRequire } from "node:module";',
  "const require = createRequire(import.meta.url);",
];

/** `bail` stops at the first failure, and `idle` is a flag that changes no outcome. */
export const RUNNERS = {
  pytest: { ...python, bail: "-x", idle: "-q" },
  vitest: {
    ...script({
      head: ['import { beforeAll, describe, it } from "vitest";', ...requireInModule],
      before: "beforeAll",
      extension: "mjs",
    }),
    bail: "--bail=1",
    idle: "--no-color",
    // It refuses `.only` in CI, unless told otherwise.
    only: "--allowOnly",
  },
  jest: { ...script({ head: [], before: "beforeAll" }), idle: "--verbose", only: "" },
  mocha: { ...script({ head: [], before: "before" }), bail: "--bail", idle: "--exit", only: "" },
  "node:test": {
    ...script({ head: ['const { before, describe, it } = require("node:test");'], before: "before" }),
    idle: "--no-warnings",
    only: "--test-only",
  },
};

/** The files of the repository. */
export function filesOf(name, { values, files, flags = [], gate, rerun = true, around = "RUNNER" }) {
  const runner = RUNNERS[name];
  const suite = SUITES[name];
  const flagged = (command) => command.replace(suite.invoke.run, () => [suite.invoke.run, ...flags].join(" "));
  const invoke = { ...suite.invoke, run: around.replace("RUNNER", () => flagged(suite.invoke.run)) };
  const action = { ...suite, name: "unit", invoke, rerun: rerun ? flagged(suite.rerun) : undefined };
  const manifest = { apiVersion: "testenv/v1", repo: "shop", gate, phases: { test: { actions: [action] } } };
  return {
    ".gitignore": "node_modules\njunit.xml\n__pycache__\n.pytest_cache\n",
    ".testenv/manifest.yaml": stringify(manifest),
    ...runner.shared(values),
    ...Object.fromEntries(Object.entries(files).map(([file, content]) => [runner.path(file), runner.file(content)])),
  };
}

/** Makes `folder/node_modules`, with the runners in it. */
export function installRunners(folder) {
  const modules = join(folder, "node_modules");
  mkdirSync(join(modules, ".bin"), { recursive: true });
  for (const name of ["vitest", "jest", "jest-junit", "mocha"]) {
    const from = join(root, name === "vitest" ? "" : "test/tools", "node_modules");
    if (!existsSync(join(from, name))) throw new Error(`${name} is missing: run npm ci --prefix test/tools`);
    symlinkSync(join(from, name), join(modules, name));
    if (name !== "jest-junit") symlinkSync(join(from, ".bin", name), join(modules, ".bin", name));
  }
}
