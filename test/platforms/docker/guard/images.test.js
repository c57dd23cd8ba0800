import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { testenv } from "../../../support/cli.js";
import { docker, leftovers, startLive } from "../../../support/docker.js";
import { checkOf, guardedRun } from "../../../support/engine-guard.js";
import { folder, manifest, unique } from "../../../support/repo.js";

const idOf = (image) => docker("image", "inspect", "-f", "{{.Id}}", image).catch(() => undefined);
/** A command that builds an image whose /says holds the word. */
const building = (word, flags) => `printf 'FROM testbox:1\\nRUN echo ${word} >/says' | docker build -q ${flags} -`;
const reading = (image) => `docker run --rm ${image} cat /says`;

/** A build by the user, past the guard. */
async function userBuilds(word, tag) {
  await execa("sh", ["-ec", building(word, `-t ${tag}`)]);
  const id = await idOf(tag);
  onTestFinished(() => docker("rmi", "-f", id).catch(() => {}));
  return id;
}

test("a live tag names the run's build for the run's commands, and the live image for everybody else", async () => {
  const repo = unique("shop");
  const [tag, other] = [`${repo}:dev`, `${repo}-other:1`];
  const original = await userBuilds(`${repo}-old`, tag);
  await startLive(
    folder({ "compose.yaml": { name: repo, services: { app: { image: tag, command: "sleep 600", init: true } } } }),
  );
  const files = {
    Dockerfile: `FROM ${tag}\nCOPY word /word\n`,
    word: repo,
    "stack.yaml": { services: { app: { build: ".", command: "cat /says /word", network_mode: "none" } } },
  };
  const { sh, refusal, finish, slot } = await guardedRun({ top: { repo }, files });
  expect(await refusal(`docker run --rm ${repo}:none`)).not.toContain("testenv refused");

  expect(await sh(`${building(`${repo}-new`, `-t ${tag}`)} >/dev/null; ${reading(tag)}`)).toBe(`${repo}-new`);
  await expect.poll(() => idOf(tag)).toBe(original);
  expect(await sh(`docker compose -p ${repo}-own -f stack.yaml up --build`)).toContain(`${repo}-new`);
  const made = [
    await sh(`docker image inspect -f {{.Id}} ${tag}`),
    await idOf(`${repo}-own-app`),
    await sh(building(`${repo}-untagged`, "")),
    await sh(building(`${repo}-classic`, `-t ${repo}:classic`).replace("docker", "DOCKER_BUILDKIT=0 docker")),
    await sh(`docker commit $(docker create testbox:1 true) ${repo}:committed`),
    await sh(`tar -c word | docker import - ${repo}:imported`),
  ];
  await sh(`docker save ${repo}:imported | gzip >saved; docker rmi ${repo}:imported; docker load <saved`);
  await sh(`docker tag testbox:1 ${repo}:alias; docker tag testbox:1 ${repo}:gone; docker rmi ${repo}:gone`);
  await sh(`docker rmi $(${building(`${repo}-brief`, `-t ${repo}:brief`)})`);
  const usersOwn = await userBuilds(`${repo}-user`, other);

  const result = await finish();
  expect(checkOf(result, "liveStackUnmodified")).toMatchObject({ status: "pass" });
  expect(result.verdict).toBe("pass");
  expect([await idOf(tag), await idOf(other)]).toEqual([original, usersOwn]);
  expect((await leftovers(repo)).filter((it) => it.startsWith("image")).sort()).toEqual([
    `image ${other}`,
    `image ${tag}`,
  ]);
  expect(await Promise.all(made.map(idOf))).toEqual(made.map(() => undefined));
  expect(await leftovers(slot)).toEqual([]);
});

test("two runs each use their own build of one tag, and kill -9 puts it back", async () => {
  const name = unique("app");
  const tag = `${name}:dev`;
  const original = await userBuilds(`${name}-old`, tag);
  const [first, second] = await Promise.all([guardedRun(), guardedRun()]);
  await first.sh(building(`${name}-first`, `-t ${tag}`));
  expect(await second.sh(reading(tag))).toBe(`${name}-old`);
  await second.sh(building(`${name}-second`, `-t ${tag}`));
  expect([await first.sh(reading(tag)), await second.sh(reading(tag))]).toEqual([`${name}-first`, `${name}-second`]);

  await first.finish();
  expect(await second.sh(reading(tag))).toBe(`${name}-second`);
  second.child.kill("SIGKILL");
  await expect.poll(() => leftovers(second.slot)).toEqual([]);
  expect(await idOf(tag)).toBe(original);
});

test("the user's images outlast removals and prunes, and a tag that the user moves meanwhile stays moved", async () => {
  const name = unique("app");
  const tag = `${name}:dev`;
  const original = await userBuilds(`${name}-old`, tag);
  const { sh, refusal, finish } = await guardedRun();
  expect(await refusal(`docker rmi ${tag}`)).toContain(`testenv refused to remove the image ${tag}`);
  expect(await refusal(`docker rmi -f ${original}`)).toContain(`testenv refused to remove the image ${tag}`);
  // The filters keep a faulty guard from harming other tests.
  await sh(`docker image prune -af --filter label=${name}; docker buildx prune -f --filter description~=${name}-old`);
  expect(await docker("buildx", "du", "--verbose")).toContain(`${name}-old`);

  await sh(building(`${name}-run`, `-t ${tag}`));
  const newer = await userBuilds(`${name}-newer`, tag);
  await finish();
  expect(await idOf(tag)).toBe(newer);
});

test("a kept stack gives the tag back between commands, and still runs its own build", async () => {
  const name = unique("app");
  const tag = `${name}:dev`;
  const original = await userBuilds(`${name}-old`, tag);
  const actions = [{ name: "runs", invoke: { run: `${reading(tag)} | grep ${name}-new` } }];
  const dir = folder(
    manifest({ phases: { setup: { steps: [{ run: building(`${name}-new`, `-t ${tag}`) }] }, test: { actions } } }),
  );
  onTestFinished(() => testenv(dir, ["down"]));
  for (const command of ["up", "test", "down"]) {
    const { exitCode, all } = await testenv(dir, [command]);
    expect(exitCode, all).toBe(0);
    expect(await idOf(tag)).toBe(original);
  }
});
