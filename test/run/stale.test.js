import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { baseImages, inputsOf } from "../../src/providers/compose/dockerfile.js";
import { noEngine, testenv, testenvJson } from "../support/cli.js";
import { commit, folder, manifest, write } from "../support/repo.js";
import { box } from "../support/stack.js";

/** Keeps a stack of these files. The function that it gives edits files, and runs `test`. */
async function kept(files, options) {
  const dir = folder();
  commit(dir, files);
  const { json, stderr } = await testenvJson(dir, ["up"], options);
  onTestFinished(() => testenv(dir, ["sweep", json.slot, "--yes"]));
  expect(json.expiresAt, stderr).toBeDefined();
  return async (edits = {}) => {
    for (const [name, text] of Object.entries(edits)) {
      if (text === null) rmSync(join(dir, name));
      else write(dir, { [name]: text });
    }
    const { exitCode, all } = await testenv(dir, ["test"], options);
    return `${exitCode} ${/restarting [^,]*|out of date: .*(?=\. Run)/.exec(all)?.[0] ?? ""}`.trim();
  };
}

/** Serves what /app held when it started. */
const server = (more) =>
  box("cat /app/* > /www/v; exec httpd -f -p 80 -h /www", { ports: ["80"], init: true, ...more });
const asks = (service) => ({ name: service, invoke: { http: `${service}/v` }, expect: { equals: "ok" } });
const report = { name: "report", invoke: { run: "date +%N > junit.xml" } };

test("test restarts what has bound code that changed, and refuses what only a launch takes up", async () => {
  const services = {
    copied: server({ volumes: ["./src:/app"], build: ".", image: undefined }),
    direct: server({ volumes: ["./dist:/app:ro"], environment: { FLAVOUR: "${FLAVOUR}" } }),
  };
  const after = await kept({
    ...manifest({ phases: { launch: { compose: true }, test: { actions: [asks("copied"), asks("direct"), report] } } }),
    "compose.yaml": { services },
    Dockerfile: "FROM testbox:1\nCOPY deps.txt /\nRUN true\nCOPY src /app\nCOPY *.xml deps.txt /reports/\n",
    ".gitignore": "dist\n.env\n",
    ".env": "FLAVOUR=a\n",
    "deps.txt": "one",
    "src/main.sh": "ok",
    "dist/main.js": "ok",
  });
  expect(await after()).toBe("0");
  expect(await after({ "README.md": "words", ".env": "# a comment\nFLAVOUR=a\n" })).toBe("0");
  expect(await after({ "src/main.sh": "broken" })).toBe("1 restarting copied");
  expect(await after({ "src/main.sh": "ok" })).toBe("0 restarting copied");
  expect(await after({ "dist/new.js": "more" })).toBe("1 restarting direct");
  expect(await after({ "dist/new.js": null, "deps.txt": "two" })).toBe(
    "2 out of date: ./deps.txt changed, which is part of the image of copied",
  );
  expect(await after({ "deps.txt": "one", ".env": "FLAVOUR=b\n" })).toBe(
    "2 out of date: the settings of direct changed",
  );
  expect(await after({ ".env": "FLAVOUR=a\n" })).toBe("0 restarting direct");
});

test("test restarts a host process when a file changed, and not for its log or a test's report", async () => {
  const serving = (text) =>
    `require("http").createServer((_, to) => { require("fs").appendFileSync("app.log", "x"); to.end("${text}"); }).listen(process.env.PORT, "127.0.0.1")`;
  const phases = (run) => ({ launch: { processes: { api: { run } } }, test: { actions: [asks("api"), report] } });
  const after = await kept(
    { ...manifest({ phases: phases("node app.cjs") }), "app.cjs": serving("ok") },
    { env: noEngine },
  );
  expect([await after(), await after()]).toEqual(["0", "0"]);
  expect(await after({ "app.cjs": serving("broken") })).toBe("1 restarting api");
  expect(await after({ "app.cjs": serving("ok") })).toBe("0 restarting api");
  expect(await after(manifest({ phases: phases("node other.cjs") }))).toBe(
    "2 out of date: the manifest launches it differently now",
  );
});

test("test refuses after any change when a step built code for the stack", async () => {
  const phases = {
    setup: { steps: [{ run: "cp app.in app.sh; sleep 0.1" }] },
    launch: { processes: { api: { run: "sh app.sh" } } },
  };
  const after = await kept({ ...manifest({ phases }), "app.in": "sleep 1000" }, { env: noEngine });
  expect(await after({ "app.in": "exit 1" })).toMatch(/^2 out of date: .*part of what the manifest's steps built/);
});

test("a Dockerfile tells what it takes, where that rests untouched, and which images it needs", () => {
  const dockerfile_inline = [
    "ARG TAG=1",
    "FROM node:$${TAG} AS dev",
    "WORKDIR /app",
    'COPY --chown=1 ["package.json", "./"]',
    "RUN --mount=type=bind,source=lock \\\r",
    "  npm ci",
    "COPY ./src/ src",
    "FROM dev",
    "RUN build",
  ].join("\n");
  const fixed = [{ source: "package.json" }, { source: "lock" }];
  expect(inputsOf({ dockerfile_inline, target: "dev" })).toEqual([...fixed, { source: "src", restsAt: "/app/src" }]);
  expect(inputsOf({ dockerfile_inline })).toEqual([...fixed, { source: "src" }]);
  expect(baseImages({ dockerfile_inline })).toEqual(["node:1"]);
});
