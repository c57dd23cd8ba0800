import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { listCheckpoints } from "../../../../src/providers/compose/checkpoint/store.js";
import { docker } from "../../../support/docker.js";
import { commit, git, manifest, unique, write } from "../../../support/repo.js";
import { box, SERVE, SLOW_CHECK, stackRepo } from "../../../support/stack.js";
import { DONE, launch, troubles, withStore } from "./stack.js";

const TOKEN = "s3cr3t-Zq81hLx0aa72";

test("a change to any one input misses and is named, and a rebuild of the same image hits", async () => {
  const [repo, image] = [unique("repo"), `${unique("tool")}:1`];
  const buildTool = (text) => execa("docker", ["build", "-qt", image, "-"], { input: `FROM testbox:1\nENV V=${text}` });
  onTestFinished(() => docker("rmi", image));
  await buildTool("1");
  const compose = (more = {}) => ({
    services: {
      migrate: { build: "db", command: "cp /migration.sql /data/", volumes: ["data:/data"] },
      seed: box("cp -r /seeds /data/", {
        image,
        depends_on: { migrate: DONE },
        volumes: ["data:/data", "./seeds:/seeds:ro"],
        environment: { LEVEL: "${LEVEL}", TOKEN: "${TOKEN}" },
        env_file: "seed.env",
        configs: ["settings"],
        secrets: ["key"],
        ...more,
      }),
      web: box(SERVE, { depends_on: { seed: DONE }, healthcheck: SLOW_CHECK, volumes: ["./site:/site:ro"] }),
    },
    volumes: { data: {} },
    configs: { settings: { file: "settings.ini" } },
    secrets: { key: { file: "key.txt" } },
  });
  const files = {
    "db/Dockerfile": "FROM testbox:1\nCOPY migration.sql /",
    "db/migration.sql": "create",
    "db/README": "",
    "seeds/a/users.csv": "ann",
    "site/index.html": "",
    "seed.env": "ROWS=1",
    "settings.ini": "",
    "key.txt": "k",
    ".env": "LEVEL=1",
  };
  const settings = { repo, requires: { secrets: ["TOKEN"] } };
  const dir = stackRepo(compose(), { ...settings, files, phases: { launch: launch() } });
  commit(dir);
  const { store, run, plan } = withStore({ TOKEN });
  const first = await run(dir);
  expect(troubles(first)).toEqual([]);
  expect(listCheckpoints(store)).toMatchObject([{ hadSecrets: true }]);
  const { key } = first.result.checkpoint;
  for (const name of readdirSync(join(store, key)))
    expect(readFileSync(join(store, key, name), "latin1")).not.toContain(TOKEN);

  write(dir, { "site/index.html": "read by no one-shot", "db/README": "in no image" });
  expect(await plan(dir)).toMatchObject({ outcome: "hit" });
  expect((await run(dir)).result.checkpoint).toMatchObject({ status: "restored", skipped: ["migrate", "seed"] });

  const edit =
    (name, text = (word) => word) =>
    (word) =>
      write(dir, { [name]: text(word) });
  const changes = {
    "the image of migrate changed": edit("db/migration.sql"),
    "./seeds/a/users.csv changed": edit("seeds/a/users.csv"),
    "./seeds/a/users.csv is gone": () => rmSync(join(dir, "seeds/a/users.csv")),
    "./seeds/a changed": () => chmodSync(join(dir, "seeds/a"), 0o700),
    "./seeds/link is new": (word) => symlinkSync(word, join(dir, "seeds/link")),
    "./settings.ini changed": edit("settings.ini"),
    "./key.txt changed": edit("key.txt"),
    "the variable ROWS of seed changed": edit("seed.env", (word) => `ROWS=${word}`),
    "the variable LEVEL of seed changed": edit(".env", (word) => `LEVEL=${word}`),
    "the variable TOKEN of seed changed": (word) => ({ TOKEN: TOKEN + word }),
    "user of seed is new": edit("compose.yaml", (word) => compose({ user: word })),
    "the checkpoint is older than maxAge": () =>
      write(dir, manifest({ ...settings, phases: { launch: launch({ maxAge: 0.001 }) } })),
    "launch.checkpoint.key changed": () =>
      write(dir, manifest({ ...settings, phases: { launch: launch({ key: ["db"] }) } })),
    "the image of seed changed": (word) => buildTool(word).then(() => {}),
  };
  const words = fc.sample(fc.stringMatching(/^[x-z][a-z]{1,8}$/), { seed: 15, numRuns: 20 });
  for (const [reason, change] of Object.entries(changes)) {
    expect(await plan(dir, await change(words.pop()))).toMatchObject({ outcome: "miss", reason });
    git(dir, "checkout", "-q", ".");
    git(dir, "clean", "-qf", "seeds");
    chmodSync(join(dir, "seeds/a"), 0o755);
  }

  // `plan` builds nothing, so this one is also tried by a run.
  await buildTool("1");
  write(dir, { "db/migration.sql": "alter" });
  expect((await run(dir)).result.checkpoint).toMatchObject({ status: "saved", reason: "the image of migrate changed" });
});
