import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { engineSocket } from "../support/engine-front.js";
import { startProject } from "../support/github/project.js";
import { installAction } from "../support/github/runner.js";
import { folder, manifest, unique, write } from "../support/repo.js";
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
FROM testbox:1 AS migrate
COPY src /src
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

const DONE = { condition: "service_completed_successfully" };
const build = { context: ".", args: { VERSION: "1.2", TOKEN: "${TOKEN}" }, secrets: ["key"], network: "none" };
const FILES = {
  Dockerfile: DOCKERFILE,
  "compose.yaml": {
    services: {
      migrate: box(`${ID} >/data/id`, {
        ...{ image: undefined, build: { context: ".", target: "migrate", network: "none" } },
        ...{ volumes: ["data:/data"], environment: { DB_PASSWORD: "c0mmitted-passw0rd" } },
      }),
      app: box("exec sleep 600", { image: undefined, build, volumes: ["data:/data"], depends_on: { migrate: DONE } }),
    },
    volumes: { data: {} },
    secrets: { key: { environment: "KEY" } },
  },
  ...{ "tools.lock": "1", "app.lock": "1", "src/main": "first\n", ".gitignore": ".env\nseen\n" },
  ...manifest({
    phases: {
      launch: { compose: true, checkpoint: { key: ["tools.lock"] } },
      test: {
        actions: [
          { name: "ids", invoke: { run: "docker compose exec -T app cat /binary /dependencies /data/id >seen" } },
        ],
      },
    },
  }),
};

test.each(["classic", "containerd"])(
  "on the %s store, an emptied engine rebuilds no dependency and reruns no migration",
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
      const [source, tools, dependencies, data] = readFileSync(join(job.workspace, "seen"), "utf8").split("\n");
      return { log, seen: { source, tools, dependencies, data } };
    };

    const first = await run(project.push());
    expect(first.log).toContain("leaves out the layers of app from `COPY . /app` on, since it takes .env");
    expect(caches.map(({ key }) => key.split("-")[1]).sort(), first.log).toEqual(["checkpoint", "layers"]);
    const unpack = "for it in *; do tar -xf $it; find entry -type f -exec gzip -dcf {} +; rm -r entry; done";
    const cwd = folder(Object.fromEntries(caches.map(({ key, bytes }) => [key, bytes])));
    const { stdout: kept } = await execa("sh", ["-c", unpack], { cwd, encoding: "latin1" });
    const held = [first.seen.dependencies, ...Object.values(SECRETS)].map((text) => kept.includes(text));
    expect(held).toEqual([true, false, false, false]);

    const change = await run(project.pullRequest({ "src/main": "second\n" }));
    expect([change.seen, caches.length], change.log).toEqual([{ ...first.seen, source: "second" }, 2]);
    // Which job saves is decided in the same way for both stores.
    if (store === "containerd") return;

    const updated = await run(project.push({ "app.lock": "2" }));
    expect([updated.seen.tools, caches.length], updated.log).toEqual([first.seen.tools, 3]);
    expect(updated.seen.dependencies).not.toBe(first.seen.dependencies);

    const again = await run(project.push({ "README.md": "words" }));
    expect([again.seen, caches.length], again.log).toEqual([updated.seen, 3]);
  },
);

test("layers that cannot be read change no verdict, and a checkpoint whose one-shot could read a secret is not kept", async () => {
  const services = {
    migrate: box("cp /app/.env /data", { image: undefined, build: ".", volumes: ["data:/data"] }),
    app: box("exec sleep 600", { depends_on: { migrate: DONE } }),
  };
  const project = await startProject(installAction(), {
    Dockerfile: `FROM testbox:1\nRUN --network=none echo ${unique("layer")} >/layer\nCOPY . /app`,
    "compose.yaml": { services, volumes: { data: {} } },
    ...manifest({ phases: { launch: { compose: true, checkpoint: { key: ["Dockerfile"] } } } }),
  });
  const { caches } = project.github;
  const env = { DOCKER_HOST: `unix://${await engineSocket()}`, DOCKER_CONFIG: process.env.DOCKER_CONFIG };
  const run = (job) => {
    write(job.workspace, { ".env": `PASSWORD=${SECRETS.file}` });
    return job.step({ inputs: { command: "run", cache: true }, env });
  };
  const { log } = await run(project.push());
  expect(log).toContain("leaves out the checkpoint, since the image of migrate ran before it, and .env holds a secret");
  expect(caches.map(({ key }) => key.split("-")[1])).toEqual(["layers"]);

  const cwd = folder({ cache: caches[0].bytes });
  const spoil = "tar -xf cache; find entry -type f -size +1 -exec truncate -s 600 {} +; tar -c entry | (zstd || gzip)";
  caches[0].bytes = Buffer.from(
    (await execa("sh", ["-c", spoil], { cwd, encoding: "buffer", stripFinalNewline: false })).stdout,
  );
  const spoilt = await run(project.push({ "README.md": "words" }));
  expect([spoilt.exitCode, spoilt.errors, caches.length], spoilt.log).toEqual([0, [], 2]);
});
