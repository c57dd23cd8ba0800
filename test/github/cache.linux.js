import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { startProject } from "../support/github/project.js";
import { installAction } from "../support/github/runner.js";
import { folder, manifest, write } from "../support/repo.js";
import { secondEngine } from "../support/second-engine.js";
import { box } from "../support/stack.js";

const SECRETS = { file: "value-in-the-env-file-1", argument: "value-of-an-argument-2", mount: "value-of-a-mount-3" };
const ID = "cat /proc/sys/kernel/random/uuid";

/** Each RUN leaves a new id, so a layer with the same id was not built again. */
const DOCKERFILE = `FROM testbox:1 AS tools
COPY tools.lock /
RUN <<END
${ID} >/tools
END
FROM tools AS compiled
COPY src /src
RUN cat /src/main /tools >/binary
FROM testbox:1
ARG VERSION
COPY app.lock /
RUN ${ID} \\
  # a comment
  >/dependencies
COPY --from=compiled /binary /
COPY . /app
ARG TOKEN
RUN --mount=type=secret,id=key cat /run/secrets/key >/key; echo $TOKEN >/token
`;

const build = { context: ".", args: { VERSION: "1.2", TOKEN: "${TOKEN}" }, secrets: ["key"], network: "none" };
const FILES = {
  Dockerfile: DOCKERFILE,
  "compose.yaml": {
    services: { app: box("exec sleep 600", { image: undefined, build }) },
    secrets: { key: { environment: "KEY" } },
  },
  ...{ "tools.lock": "1", "app.lock": "1", "src/main": "first\n", ".gitignore": ".env\nseen\n" },
  ...manifest({
    phases: {
      launch: { compose: true },
      test: {
        actions: [{ name: "ids", invoke: { run: "docker compose exec -T app cat /binary /dependencies >seen" } }],
      },
    },
  }),
};

test.each(["classic", "containerd"])(
  "on the %s store, an emptied engine rebuilds no dependency",
  { timeout: 400_000 },
  async (store) => {
    const [engine, project] = await Promise.all([secondEngine(store), startProject(installAction(), FILES)]);
    const { caches } = project.github;
    const run = async (job) => {
      write(job.workspace, { ".env": `PASSWORD=${SECRETS.file}` });
      const env = { ...engine.env, TOKEN: SECRETS.argument, KEY: SECRETS.mount };
      const { exitCode, log } = await job.step({ inputs: { command: "run", cache: true }, env });
      expect(exitCode, log).toBe(0);
      expect(await engine.docker("images", "-a", "--format", "{{.Repository}}"), log).toBe("testbox");
      await engine.docker("builder", "prune", "-af");
      const [source, tools, dependencies] = readFileSync(join(job.workspace, "seen"), "utf8").split("\n");
      return { log, seen: { source, tools, dependencies } };
    };

    const first = await run(project.push());
    expect(first.log).toContain("leaves out the layers of app from `COPY . /app` on, since it takes .env");
    expect(caches.length, first.log).toBe(1);
    const unpack = "tar -xf cache && find entry -type f -exec sh -c 'gzip -dcf \"$0\"' {} \\;";
    const { stdout: kept } = await execa("sh", ["-c", unpack], {
      cwd: folder({ cache: caches[0].bytes }),
      encoding: "latin1",
    });
    const held = [first.seen.dependencies, ...Object.values(SECRETS)].map((text) => kept.includes(text));
    expect(held).toEqual([true, false, false, false]);

    const change = await run(project.pullRequest({ "src/main": "second\n" }));
    expect([change.seen, caches.length], change.log).toEqual([{ ...first.seen, source: "second" }, 1]);

    const updated = await run(project.push({ "app.lock": "2" }));
    expect([updated.seen.tools, caches.length], updated.log).toEqual([first.seen.tools, 2]);
    expect(updated.seen.dependencies).not.toBe(first.seen.dependencies);

    const again = await run(project.push({ "README.md": "words" }));
    expect([again.seen, caches.length], again.log).toEqual([updated.seen, 2]);
  },
);
